const SHOWN = 5;

/** "a, b, c", and past five of them "a, b, c, d, e and 3 more". */
export function listed(names: readonly string[]): string {
  const more = names.length - SHOWN;
  return `${names.slice(0, SHOWN).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

export function shortCommit(commit: string | null): string {
  return commit?.slice(0, 7) ?? 'none';
}
