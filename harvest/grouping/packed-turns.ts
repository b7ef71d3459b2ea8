// A session's analysed prompts as numbers. Every harvest with news goes through a whole history's clauses, and few of
// them come near a group, so they are counted as they lie and made into objects only on demand.

import { crc32 } from 'node:zlib';
import type { Clause } from '@/harvest/text/clauses';
import { DAY } from '@/lib/base/time';
import { Glossary } from './glossary';
import { anchorKeysOf, familyKeyOf } from './keys';
import type { ReadTurn } from './read-turns';

/** The places of a turn's numbers. Its clauses follow them. */
export const TURN = {
  day: 0,
  timeOfDay: 1,
  idStart: 2,
  idEnd: 3,
  isCorrection: 4,
  clauseCount: 5,
  harness: 6,
  checksum: 7,
  failures: 8,
  seconds: 9,
  size: 10,
} as const;

/** The places of a clause's numbers. Its terms follow them, and then its anchors. */
export const CLAUSE = {
  /** How far back its turn starts. */
  turn: 0,
  index: 1,
  quoteStart: 2,
  quoteEnd: 3,
  isClose: 4,
  isNotable: 5,
  separator: 6,
  mood: 7,
  job: 8,
  action: 9,
  object: 10,
  means: 11,
  topic: 12,
  termCount: 13,
  anchorCount: 14,
  family: 15,
  size: 16,
} as const;

export interface PackedTurns {
  numbers: Int32Array;
  /** The ids and quotes, end to end. As bytes they stay out of the heap, which grows in step with what it holds. */
  texts: Buffer;
}

/** As a thread packs them, with a glossary of their own. A word is there as the negative of its place. */
export interface LooseTurns {
  numbers: Int32Array;
  texts: string;
  words: string[];
}

/** The time of the turn whose numbers start at `start`. */
export function timeAt(numbers: Int32Array, start: number): number {
  return (numbers[start + TURN.day] ?? 0) * DAY + (numbers[start + TURN.timeOfDay] ?? 0);
}

/** Whether a clause may count for anything but its words: its job, or by itself. */
function isNotable({ isCorrection }: ReadTurn, { job, topic, mood, index }: Clause): boolean {
  return job !== '' || topic !== '' || mood === 'rule' || (index === 0 && isCorrection);
}

/** Changes with all that grouping can see of a turn. It is never negative, which would make it a word. */
function checksumOf(session: string, { id, harness, at, isCorrection, source }: ReadTurn): number {
  return crc32(source, crc32(`${session} ${harness} ${id} ${at} ${isCorrection}`)) >>> 1;
}

export function packTurns(session: string, turns: readonly ReadTurn[]): LooseTurns {
  const glossary = new Glossary();
  const word = (text: string) => 0 - glossary.add(text);
  const numbers: number[] = [];
  let [texts, bytes] = ['', 0];
  function addText(text: string): void {
    // Half an emoji would join the next text's other half, and shift all that follows.
    texts += text.toWellFormed();
    numbers.push(bytes);
    bytes += Buffer.byteLength(text);
    numbers.push(bytes);
  }
  for (const turn of turns) {
    const { id, at, isCorrection, clauses } = turn;
    const start = numbers.length;
    numbers.push(Math.floor(at / DAY), at % DAY);
    addText(id);
    numbers.push(Number(isCorrection), clauses.length, word(turn.harness), checksumOf(session, turn));
    numbers.push(turn.failures, turn.seconds);
    for (const clause of clauses) {
      const { quote, terms } = clause;
      const anchors = anchorKeysOf(clause, clauses.length);
      numbers.push(numbers.length - start, clause.index);
      addText(quote);
      numbers.push(Number(clause.isClose), Number(isNotable(turn, clause)), word(clause.separator), word(clause.mood));
      numbers.push(word(clause.job), word(clause.action), word(clause.object), word(clause.means));
      numbers.push(word(clause.topic), terms.length, anchors.length, terms.length > 0 ? word(familyKeyOf(clause)) : 0);
      for (const term of terms) numbers.push(word(term));
      for (const anchor of anchors) numbers.push(word(anchor));
    }
  }
  return { numbers: new Int32Array(numbers), texts, words: glossary.words };
}

/** The turns with their words numbered by the glossary that a whole history shares. */
export function numbered({ numbers, texts, words }: LooseTurns, glossary: Glossary): PackedTurns {
  const ids = words.map((word) => glossary.add(word));
  const shared = numbers.slice();
  for (let at = 0; at < shared.length; at++) {
    const number = shared[at] ?? 0;
    if (number < 0) shared[at] = ids[-number] ?? 0;
  }
  return { numbers: shared, texts: Buffer.from(texts) };
}
