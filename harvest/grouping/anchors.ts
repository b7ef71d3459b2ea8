// An anchor is kept as one word of the glossary.
import type { Clause } from '../language/clauses';
import { isOrdinary } from '../language/ordinary';
import type { Topic } from '../language/topic';
import { SHORT_PROMPT } from './sighting';
import { AGAINST, type Anchor, anchorsOf } from './stance';

const MAX_TERMS = 5;
const NONE: string[] = [];

/** Only a short clause of a short prompt is about one thing. */
export function isShort({ terms }: Clause, clausesInPrompt: number): boolean {
  return clausesInPrompt <= SHORT_PROMPT && terms.length <= MAX_TERMS;
}

function isParticular({ thing, stance, topic }: Anchor): boolean {
  return thing !== '' && (!isOrdinary(thing) || (topic !== '' && stance === AGAINST));
}

export function anchorKeysOf(clause: Clause, clausesInPrompt: number): string[] {
  if (!isShort(clause, clausesInPrompt)) return NONE;
  return anchorsOf(clause)
    .filter(isParticular)
    .map(({ thing, part, stance, topic }) => `${thing} ${part} ${stance} ${topic}`);
}

export function parseAnchor(key: string): Anchor {
  const [thing = '', part = '', stance = '', topic = ''] = key.split(' ');
  return { stance, thing, part, topic: topic as Topic };
}
