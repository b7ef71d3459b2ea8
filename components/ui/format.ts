const numbers = new Intl.NumberFormat('en-US');
const rates = new Intl.NumberFormat('en-US', { style: 'percent' });

export function formatNumber(value: number): string {
  return numbers.format(value);
}

export function formatPercent(rate: number): string {
  return rates.format(rate);
}

/** "1 session", "1,204 sessions". */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : plural}`;
}
