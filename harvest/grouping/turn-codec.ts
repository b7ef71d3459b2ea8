// A session's analysed prompts as one text. Every harvest with news reads all of them, so the format is made for that:
// each word is there once, the rest is numbers, and a quote is cut out only when somebody asks for it.
import { interned, remembering } from '@/lib/collections/remember';
import type { Clause } from '../language/clauses';
import type { Mood } from '../language/frame';
import type { Topic } from '../language/topic';
import type { ReadTurn } from './read-turns';

/** The first line. The ids and quotes follow it, end to end. */
type Header = [words: string[], times: number[], numbers: number[]];

const sharedCopy = remembering(interned);

export function encodeTurns(turns: readonly ReadTurn[]): string {
  const places = new Map<string, number>([['', 0]]);
  const word = (text: string) => (text ? (places.get(text) ?? places.set(text, places.size).size - 1) : 0);
  const numbers: number[] = [];
  let texts = '';
  for (const { id, harness, isCorrection, commands, clauses } of turns) {
    texts += id;
    numbers.push(id.length, word(harness), Number(isCorrection), word(commands), clauses.length);
    for (const { quote, glue, mood, job, isClose, action, object, means, topic, terms } of clauses) {
      texts += quote;
      numbers.push(quote.length, word(glue), word(mood), word(job), Number(isClose));
      numbers.push(word(action), word(object), word(means), word(topic), terms.length);
      for (const term of terms) numbers.push(word(term));
    }
  }
  const header: Header = [[...places.keys()], turns.map(({ at }) => at), numbers];
  return `${JSON.stringify(header)}\n${texts}`;
}

class Reader {
  readonly times: readonly number[];
  private readonly words: readonly string[];
  private readonly numbers: readonly number[];
  private nextNumber = 0;
  /** Where the next id or quote starts. */
  nextText: number;

  constructor(readonly stored: string) {
    this.nextText = stored.indexOf('\n') + 1;
    const [words, times, numbers]: Header = JSON.parse(stored.slice(0, this.nextText));
    [this.words, this.times, this.numbers] = [words.map(sharedCopy), times, numbers];
  }

  number(): number {
    return this.numbers[this.nextNumber++] ?? 0;
  }

  word(): string {
    return this.words[this.number()] ?? '';
  }

  /** Moves past a text, and returns where it ends. */
  skipText(): number {
    this.nextText += this.number();
    return this.nextText;
  }

  list<Item>(read: (reader: Reader, index: number) => Item): Item[] {
    // Sized at once: a list that grows takes room for sixteen more.
    const items = new Array<Item>(this.number());
    for (let index = 0; index < items.length; index++) items[index] = read(this, index);
    return items;
  }
}

const readWord = (reader: Reader) => reader.word();
const readClause = (reader: Reader, index: number) => new StoredClause(reader, index);

class StoredClause implements Clause {
  private readonly stored: string;
  private readonly start: number;
  private readonly end: number;
  readonly index: number;
  readonly glue: string;
  readonly mood: Mood;
  readonly job: string;
  readonly isClose: boolean;
  readonly action: string;
  readonly object: string;
  readonly means: string;
  readonly topic: Topic;
  readonly terms: readonly string[];

  constructor(reader: Reader, index: number) {
    this.stored = reader.stored;
    this.start = reader.nextText;
    this.end = reader.skipText();
    this.index = index;
    this.glue = reader.word();
    this.mood = reader.word() as Mood;
    this.job = reader.word();
    this.isClose = reader.number() === 1;
    this.action = reader.word();
    this.object = reader.word();
    this.means = reader.word();
    this.topic = reader.word() as Topic;
    this.terms = reader.list(readWord);
  }

  get quote(): string {
    return this.stored.slice(this.start, this.end);
  }
}

export function decodeTurns(stored: string): ReadTurn[] {
  const reader = new Reader(stored);
  return reader.times.map((at) => ({
    id: stored.slice(reader.nextText, reader.skipText()),
    harness: reader.word(),
    at,
    isCorrection: reader.number() === 1,
    commands: reader.word(),
    clauses: reader.list(readClause),
  }));
}
