dataset: signups
columns:
  email: { required: true, unique: true }
  name: {}
  plan: {}
  signed_up_on: { type: date }
