import path from 'node:path';
import { typed } from '@/lib/harness/happenings';
import type { Happening } from '@/lib/harness/store';
import { type Template, unexpanded } from '@/lib/harness/templates';
import { withoutWrappers } from '@/lib/harness/wrappers';

/** The line ends its paragraph, unless one on paths follows. Inside a paragraph, it is being quoted. */
const EXPANDED_SKILL = /^Base directory for this skill: (.+)$(?:\nRelative paths in this skill.*|(?!\n.))/m;
const INIT_TEMPLATE = /^(Please analyze this codebase and create an AGENTS\.md|Create or update `AGENTS\.md` for this)/;
/** What the move to 2.x puts into a prompt in place of an attached file. */
const LOST_ATTACHMENT = /^\[Attachment unavailable after migration: .*\]$/gm;

/**
 * `opencode run` quotes an argument that has a space in it, and adds piped input on a new line. It can also continue
 * a session that it did not start, so a message that is one quotation is unwrapped in any session.
 */
function unquoted(text: string, isScripted: boolean): string {
  if (!text.startsWith('"')) return text;
  const end = text.slice(1).search(/(?<!\\)"/) + 1;
  const argument = text.slice(1, Math.max(end, 1));
  const rest = text.slice(end + 1);
  const isArgument = argument.includes(' ') && (rest === '' || (isScripted && rest.startsWith('\n')));
  return isArgument ? argument.replaceAll('\\"', '"') + rest : text;
}

/** Commands and skills are stored only as expanded, with no flag. They are turned back into the line that was typed. */
export function fromUserText(stored: string, isScripted: boolean, templates: readonly Template[]): Happening[] {
  const skill = EXPANDED_SKILL.exec(stored);
  if (skill) {
    // The Windows rule knows both separators.
    const name = path.win32.basename(skill[1] ?? '');
    const text = `/${name} ${stored.slice(skill.index + skill[0].length).trim()}`.trim();
    return [
      { type: 'prompt', form: 'command', text },
      { type: 'skill', by: 'owner', name },
    ];
  }
  const text = withoutWrappers(stored.replace(LOST_ATTACHMENT, ''));
  const line = INIT_TEMPLATE.test(text) ? '/init' : unexpanded(text, templates);
  return typed(unquoted(line, isScripted), line !== text);
}
