type Consent = { yes?: boolean; json?: boolean };

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** Asks the owner once, and a no makes the command exit with 1. With no terminal to ask in, only `--yes` is a yes. */
export async function confirm(question: string, { yes, json }: Consent): Promise<boolean> {
  if (yes) return true;
  if (json || !hasTerminal()) return false;
  const prompts = await import('@clack/prompts');
  const isAgreed = (await prompts.confirm({ message: question, initialValue: false })) === true;
  if (!isAgreed) process.exitCode = 1;
  return isAgreed;
}

/** Shows what would happen and asks. After a no, the command exits with 1. */
export async function agreesTo(preview: readonly string[], question: string, options: Consent): Promise<boolean> {
  if (!options.json) console.log(preview.join('\n'));
  const isAgreed = await confirm(question, options);
  if (!isAgreed) process.exitCode = 1;
  return isAgreed;
}
