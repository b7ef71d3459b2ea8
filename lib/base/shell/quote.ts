// Writes any text as one word of a command line.

const PLAIN_WORD = /^[\w./:-]+$/;

/** Single quotes throughout: `shell-quote`'s double-quoted form leaves a backslash before each "!". */
export function quoteForSh(word: string): string {
  return PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** PowerShell also takes curly quotes as the end of a string. */
export function quoteForPowerShell(word: string): string {
  return PLAIN_WORD.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

/** For a path or an id in this machine's shell. Windows has several, and only double quotes work in all of them. */
export function shellWord(word: string): string {
  if (process.platform !== 'win32') return quoteForSh(word);
  return PLAIN_WORD.test(word) ? word : `"${word}"`;
}
