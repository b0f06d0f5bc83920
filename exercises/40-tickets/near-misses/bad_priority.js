const EMAIL = /^[^@\s]+@[^@\s]+\.[^@\s]+$/;

function validate(record) {
  const reasons = [];
  if (!record.id) reasons.push("id is missing");
  if ((record.body ?? "").length < 10) reasons.push("body is too short");
  if (record.priority === "urgent") reasons.push("priority is unknown");
  if (!EMAIL.test(record.email ?? "")) reasons.push("email is not an address");
  return reasons;
}
