// Returns the positions of the bad days, such as [9, 23].
function validateBatch(days) {
  const isBad = (day) => day.rows < 150;
  return days.flatMap((day, position) => (isBad(day) ? [position] : []));
}

// The middle one of some numbers.
function median(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)];
}
