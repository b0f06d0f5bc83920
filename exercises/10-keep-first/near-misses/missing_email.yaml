dataset: signups
columns:
  email: { normalize: lower, unique: keep_first }
  name: {}
  plan: {}
  signed_up_on: { type: date }
