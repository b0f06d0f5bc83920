dataset: members
columns:
  name: {}
  age: { type: integer, min: 18, max: 120 }
