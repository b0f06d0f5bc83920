// A key is a run of words: its size, its hash, then each part. Equal values give equal words, and no others do.
export const KEY_SIZE = 0;
export const KEY_HASH = 1;
export const FIRST_PART = 2;

export const MISSING_PART = -1;
export const WIDE_PART = -2;

// An entry is a row of a segment, the size of its clean text (0 if it is set aside), and its key.
// Once compared, the number of its group of equal keys stands in place of the key.
export const ENTRY_ROW = 0;
export const ENTRY_CLEAN_SIZE = 1;
export const ENTRY_KEY = 2;
export const MEMBER_WORDS = 3;
