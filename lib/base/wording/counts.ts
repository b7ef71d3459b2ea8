/** "1 session", "1,204 sessions". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

export function percent(rate: number): string {
  return `${Math.round(rate * 100)}%`;
}

/** "a, b, c and 4 more". */
export function listed(names: readonly string[], shown = 5): string {
  const more = names.length - shown;
  return `${names.slice(0, shown).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
