import { stripVTControlCharacters, styleText } from 'node:util';
import type { Problem } from '@/lib/base/errors';

export interface JsonOption {
  json?: boolean;
}

/** Someone's text, without the control characters that would let it drive the terminal. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

export function styled(style: 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan', text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, printable(text)) : printable(text);
}

let printed = false;

export function hasPrinted(): boolean {
  return printed;
}

/** Prints `value` as the one JSON value on stdout, or else the lines that `describe` makes. */
export function print<T>({ json }: JsonOption, value: T, describe: (value: T) => string | string[]): void {
  printed = true;
  console.log(json ? JSON.stringify(value, null, 2) : [describe(value)].flat().join('\n'));
}

export function colouredDiff(diff: string): string {
  const colours = { '+': 'green', '-': 'red', '@': 'cyan' } as const;
  return diff.replace(/^.+$/gm, (line) => {
    const mark = line.charAt(0);
    return mark === '+' || mark === '-' || mark === '@' ? styled(colours[mark], line) : printable(line);
  });
}

/** Says on stderr what could not be read, so that a short answer is never taken for a whole one. */
export function warnOf(problems: readonly Problem[]): void {
  for (const { path, reason } of problems)
    console.error(printable(reason.includes(path) ? reason : `${path}: ${reason}`));
}
