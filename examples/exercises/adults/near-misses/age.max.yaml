dataset: members
columns:
  name: {}
  age: { type: integer, min: 18 }
