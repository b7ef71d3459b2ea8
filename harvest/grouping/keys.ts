// Besides its terms, a clause is filed under its family and its anchors. Their keys have a space, which no term has.

import type { Clause } from '@/harvest/text/clauses';
import { isOrdinary } from '@/harvest/text/ordinary';
import type { Topic } from '@/harvest/text/topic';
import { INVOKING_ACTIONS } from '@/harvest/text/vocabulary/concepts';
import { remembering } from '@/lib/base/remember';
import { AGAINST, type Anchor, anchorsOf } from './stance';
import { SHORT_PROMPT } from './typed-clause';

export const FAMILY = 'family ';
export const ANCHOR = 'anchor ';
const MAX_TERMS = 5;

const familyKey = remembering((verb) => FAMILY + verb);

/** By its verb. An instruction on wording or figures is the same whether it says "use", "make" or "should be". */
export function familyKeyOf({ action, topic }: Clause): string {
  if (topic && !action.startsWith('!') && action !== 'remove') return familyKey(topic);
  return familyKey(INVOKING_ACTIONS.has(action) ? 'use' : action);
}

/** Only a short clause of a short prompt is about one thing. */
export function isShort({ terms }: Clause, clausesInPrompt: number): boolean {
  return clausesInPrompt <= SHORT_PROMPT && terms.length <= MAX_TERMS;
}

function isParticular({ thing, stance, topic }: Anchor): boolean {
  return thing !== '' && (!isOrdinary(thing) || (topic !== '' && stance === AGAINST));
}

export function anchorKeysOf(clause: Clause, clausesInPrompt: number): string[] {
  if (!isShort(clause, clausesInPrompt)) return [];
  return anchorsOf(clause)
    .filter(isParticular)
    .map(({ thing, part, stance, topic }) => `${ANCHOR}${thing} ${part} ${stance} ${topic}`);
}

export function parseAnchor(key: string): Anchor {
  const [, thing = '', part = '', stance = '', topic = ''] = key.split(' ');
  return { stance, thing, part, topic: topic as Topic };
}
