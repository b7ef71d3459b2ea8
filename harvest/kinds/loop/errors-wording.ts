import { codeSpan } from '@/lib/base/files/markdown';
import type { Fix } from './errors-fix';

/** A backtick in it would end the span early. */
export const errorSpan = (error: string): string => codeSpan(error.replaceAll('`', "'"));

/** A fix as the difference that it makes: "drop `rtk` before `bun`". */
export function describeFix(fix: Fix): string {
  const added = codeSpan(fix.added);
  if (fix.how === 'prepare') return `run ${added}`;
  if (fix.how === 'folder' && fix.added === '') return 'give it an absolute path';
  if (fix.how !== 'change')
    return `run it from ${fix.added === '.' ? "the project's root" : `${added} in the project`}`;
  const [removed, command] = [codeSpan(fix.removed), codeSpan(fix.command)];
  if (fix.place === 'before') {
    if (fix.removed === '') return `put ${added} before ${command}`;
    if (fix.command === '') return `run the command without ${removed}`;
    return fix.added === '' ? `drop ${removed} before ${command}` : `use ${added} instead of ${removed}`;
  }
  if (fix.removed === '') return `add ${added} to ${command}`;
  return fix.added === '' ? `drop ${removed} from ${command}` : `use ${added} instead of ${removed} with ${command}`;
}

export const describeFixes = (fixes: readonly Fix[]): string => fixes.map(describeFix).join(', then ');
