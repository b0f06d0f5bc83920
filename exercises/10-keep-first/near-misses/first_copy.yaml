dataset: signups
columns:
  email: { required: true, normalize: lower, unique: true }
  name: {}
  plan: {}
  signed_up_on: { type: date }
