// The drafts of an edit and of a permission rule. The owner may change a draft, so `apply` reads it back from here.
import { diffArrays } from 'diff';
import { codeBlock, escapeForAgent } from '@/lib/base/files/markdown';
import type { ChangeOf } from './change';

type Replacement = Pick<ChangeOf<'edit'>, 'before' | 'after'>;

const FENCED = /^(`{3,})\w*\n([\s\S]*?)^\1[ \t]*$/m;

const linesOf = (text: string) => (text === '' ? [] : text.split('\n'));

export function editDraft({ before, after }: Replacement): string {
  const lines = diffArrays(linesOf(before), linesOf(after)).flatMap(({ added, removed, value }) =>
    value.map((line) => `${added ? '+' : removed ? '-' : ' '}${line}`),
  );
  return `${codeBlock(lines, 'diff')}\n`;
}

/** A line with no sign is in both texts, as in any diff. */
export function replacementIn(draft: string): Replacement {
  const lines = linesOf((FENCED.exec(draft)?.[2] ?? draft).replace(/\n$/, ''));
  const without = (sign: string) =>
    lines.flatMap((line) => (line.startsWith(sign) ? [] : line.replace(/^[-+ ]/, ''))).join('\n');
  return { before: without('+'), after: without('-') };
}

const REFUSED = 'Your harness will refuse a command that starts with:';

export function permissionDraft({ text, commands }: ChangeOf<'permission'>): string {
  const rule = text === '' ? '' : `- ${escapeForAgent(text)}\n\n`;
  return `${rule}${REFUSED}\n\n${codeBlock(commands, 'sh')}\n`;
}

/** The rule as Markdown, and the commands to refuse. The owner may have deleted either. */
export function permissionIn(draft: string): { rule: string; commands: string[] } {
  const rule = draft.replace(FENCED, '').replace(REFUSED, '').trim();
  const commands = linesOf(FENCED.exec(draft)?.[2] ?? '').flatMap((line) => line.trim() || []);
  return { rule: rule && `${rule}\n`, commands };
}
