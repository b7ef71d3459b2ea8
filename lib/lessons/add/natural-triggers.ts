import { unique } from '@/lib/base/collections';
import { unescapeMarkdown } from '@/lib/base/files/markdown';
import { PROGRAMS } from '@/lib/base/shell/programs';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import type { TriggerLists } from '../files/lesson';

const WORD_EDGES = /^[`'"([]+|[`'")\],;:!?]+$|\.$/g;
const FOLDER_OR_GLOB = /^(?:[\w.*@-]+\/)+(?:[\w.*-]*\.[a-z]\w*|\*+)?$|^\*\.\w+$/i;
const FILE_NAME = /^(?:\.env[\w.]*|[\w-][\w.-]*\.(?:json|ya?ml|toml|lock|md|sql|prisma|proto|tsx?|py|rs|go|css))$/;
/** "never run `x`", "pnpm, not npm", "instead of pip install". */
const FORBIDDEN = new RegExp(
  `\\b(?:not|never|don['’]?t|avoid|stop|instead of|rather than)\\s+(?:(?:use|using|run|running|call|with|ever)\\s+)*` +
    `(?:\`([^\`]+)\`|((?:${PROGRAMS})(?: (?:install|add|update|ci))?)(?![\\w-]))`,
  'gi',
);
const COMMAND_LIKE = new RegExp(`^(?:(?:${PROGRAMS})$|[a-z./][\\w./-]* [\\w-])`);
/** A lesson arrives with a command's result. For these that is too late, so their rule must stay always loaded. */
const IRREVERSIBLE = /\b(?:git|rm|push|deploy|publish|release|drop|delete|destroy|reset|prod\w*|force|sudo)\b/i;

function ruleTriggers(text: string): TriggerLists {
  const words = text.split(/\s+/).map((word) => word.replace(WORD_EDGES, '').replace(WORD_EDGES, ''));
  const forbidden = [...text.matchAll(FORBIDDEN)].map(([, quoted, program]) => quoted ?? program?.toLowerCase() ?? '');
  // "Always update CHANGELOG.md" is about the sessions that never open that file.
  const guardsFiles = /\b(?:not|never|don['’]?t|avoid|stop|when|before) (?:\w+ )?(?:edit|touch|modif|chang|writ)/i.test(
    text,
  );
  return {
    errors: [],
    files: guardsFiles ? unique(words.filter((word) => FOLDER_OR_GLOB.test(word) || FILE_NAME.test(word))) : [],
    commands: unique(forbidden.filter((command) => COMMAND_LIKE.test(command) && !IRREVERSIBLE.test(command))),
    topics: [],
  };
}

/**
 * When a proposal's lesson would fire, or `null` if it makes no lesson. A `loop` rule makes one only if it names the
 * files that it guards or the command that it forbids.
 */
export function triggersOf({
  kind,
  change,
  draft,
}: Pick<Proposal, 'kind' | 'change'> & { draft?: string }): TriggerLists | null {
  if (change.type === 'lesson') return change.triggers;
  if (kind !== 'loop' || change.type !== 'rule' || change.file !== 'rules') return null;
  // The draft is the rule as the owner last worded it.
  const triggers = ruleTriggers(draft === undefined ? change.text : unescapeMarkdown(draft));
  return triggers.files.length + triggers.commands.length > 0 ? triggers : null;
}
