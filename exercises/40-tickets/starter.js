// Returns every reason that the ticket is bad. An empty list means clean.
function validate(record) {
  const reasons = [];
  if (record.id === "") reasons.push("id is missing");
  return reasons;
}
