/** Of a query's result. Every value is text, since JavaScript's own numbers and dates lose digits. */
export type Row = (string | null)[];
