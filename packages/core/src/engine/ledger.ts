// What the first pass notes of each record, so that the second need not parse it again.

// A row of the ledger. Positions and lines count from the start of its segment.
export const START = 0;
export const END = 1;
export const LINE = 2;
export const NOTE = 3;
export const ROW_WORDS = 4;

// A note is these marks, and above them a malformed record's fault, or else the size of the row's staged text,
// which ends with the row's terminator.
export const SET_ASIDE = 1;
/** It may be among the first to fail some check. */
export const EXAMPLE = 2;
/** Its clean text is all staged. Otherwise what is staged follows its source text. */
export const REWRITTEN = 4;
export const MALFORMED = 8;
export const MARK_BITS = 4;
export const MOST_STAGED = 0x7ffffff;

export const EXAMPLES_KEPT = 5;

// A row that fails a unique check: its row in the segment, the check, and the row of the batch that it repeats.
export const COPY_ROW = 0;
export const COPY_CHECK = 1;
export const COPY_ORIGINAL = 2;
export const COPY_WORDS = 3;
