dataset: members
columns:
  name: {}
  age: { type: integer }
