dataset: signups
columns:
  email: { required: true, unique: keep_first }
  name: {}
  plan: {}
  signed_up_on: { type: date }
