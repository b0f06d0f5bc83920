export const MOST_ROWS = 100_000_000;
export const MOST_DAYS = 1000;
