// Apart from the rules, which a harvest with nothing new need not load.

/** Raise it when the rules find more, and what is stored is gone through again. */
export const REDACTION_VERSION = 4;
