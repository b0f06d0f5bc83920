function validateBatch(days) {
  const usualColumns = days[0].columns.join();

  function isBad(day) {
    const alike = days.filter((other) => other.weekday === day.weekday);
    const volume = day.rows / median(alike.map((other) => other.rows));
    if (volume < 0.6 || volume > 1.5) return true;
    if (Object.values(day.empty).some((share) => share > 0.1)) return true;
    return day.columns.join() !== usualColumns;
  }
  return days.flatMap((day, position) => (isBad(day) ? [position] : []));
}

function median(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)];
}
