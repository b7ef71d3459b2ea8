/** What follows these is one of a fixed set of names. */
const NAMES_A_TASK = /(?:^| )(?:(?:npm|pnpm|yarn|bun|turbo) run|pnpm|yarn|bun|make|just|task|rake|aws)$/;

/** Whether a word is a part of a command's name. A digit marks an argument that varies, but not in `npm run e2e`. */
export function isSubcommand(word: string, before: readonly string[]): boolean {
  return /^[a-z][a-z\d:_-]*$/.test(word) && (!/\d/.test(word) || NAMES_A_TASK.test(before.join(' ')));
}
