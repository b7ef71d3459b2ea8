import type { ParsedClause } from './parse';
import type { Token } from './tokens';
import { FIGURE_STYLES, FIGURE_THINGS, STYLING_ACTIONS, WORDING_THINGS } from './vocabulary/concepts';

/** What an instruction is about, when it is not about code. */
export type Topic = '' | 'wording' | 'figures';

function names(tokens: Token[], concepts: ReadonlySet<string>): boolean {
  return tokens.some(({ word }) => word.term !== undefined && concepts.has(word.term));
}

/** Whether a clause speaks of a figure itself. "The chart service" and "the Docker image" are none. */
export function namesFigure({ tokens, frame }: ParsedClause): boolean {
  if (frame.action === 'draw') return true;
  return tokens.some(({ word }, at) => {
    if (word.term === undefined || !FIGURE_THINGS.has(word.term)) return false;
    const next = tokens[at + 1]?.word;
    const isModifier = next?.term !== undefined && !next.role && next.unlisted === true && frame.object?.word === next;
    const isDescribed = frame.action === 'make' || frame.action === 'keep';
    return (!isModifier || isDescribed) && tokens[at - 1]?.word.term !== 'container';
  });
}

/** `aboutFigure` says that the prompt has named one, so that "use bigger labels" is about it too. */
export function topicOf(clause: ParsedClause, aboutFigure: boolean): Topic {
  const { tokens, frame } = clause;
  if (frame.mood === 'question' || frame.mood === 'report') return '';
  if (frame.action && frame.mood !== 'rule' && !STYLING_ACTIONS.has(frame.action)) return '';
  if (aboutFigure && (namesFigure(clause) || names(tokens, FIGURE_STYLES))) return 'figures';
  const choosesWords = frame.action === 'say' && (frame.mood === 'rule' || frame.refused.length > 0);
  return choosesWords || names(tokens, WORDING_THINGS) ? 'wording' : '';
}
