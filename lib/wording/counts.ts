/** "1 session", "1,204 sessions". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? noun : plural}`;
}

export function percent(rate: number): string {
  return `${Math.round(rate * 100)}%`;
}
