import { type FileEdit, readExact } from '@/lib/base/files/edits';

export const RULE_HEADINGS = { rules: 'Rules', voice: 'Voice', figures: 'Figures' };

const LIST_ITEM = /^\s*[-*] /;

const opening = (heading: string) => `# ${heading}\n\n`;

/** The heading that a rules file starts with, if it is the one that `apply` gives a new one. */
export function ruleOpeningOf(text: string | null): string | undefined {
  return Object.values(RULE_HEADINGS)
    .map(opening)
    .find((start) => text?.startsWith(start));
}

/** Adds `text` at the end of a file, with the line ends that it already has. A new file starts with `heading`. */
export function appendEdit(file: string, text: string, heading?: string): FileEdit {
  const before = readExact(file);
  if (before === null) return { file, before, after: heading ? opening(heading) + text : text };
  const plain = before.replaceAll('\r\n', '\n');
  if (`\n${plain}\n`.includes(`\n${text}`)) return { file, before, after: before };

  const continuesList = LIST_ITEM.test(text) && LIST_ITEM.test(plain.trimEnd().split('\n').at(-1) ?? '');
  const breaksWanted = plain.trim() === '' ? 0 : continuesList ? 1 : 2;
  const breaksThere = plain.length - plain.replace(/\n+$/, '').length;
  const added = '\n'.repeat(Math.max(0, breaksWanted - breaksThere)) + text;
  return { file, before, after: before + (before.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added) };
}
