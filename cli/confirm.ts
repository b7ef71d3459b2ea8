export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY);
}

/** Asks the owner once. With no terminal to ask in, only `--yes` is a yes. */
export async function confirm(question: string, { yes, json }: { yes?: boolean; json?: boolean }): Promise<boolean> {
  if (yes) return true;
  if (json || !hasTerminal()) return false;
  const prompts = await import('@clack/prompts');
  return (await prompts.confirm({ message: question, initialValue: false })) === true;
}
