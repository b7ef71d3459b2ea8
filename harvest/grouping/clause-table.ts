import { hash } from 'node:crypto';
import type { Clause } from '@/harvest/text/clauses';
import type { Mood } from '@/harvest/text/frame';
import type { Topic } from '@/harvest/text/topic';
import { sessionKey } from '@/lib/history/sessions/key';
import type { Glossary } from './glossary';
import { CLAUSE, type PackedTurns, TURN, timeAt } from './packed-turns';
import { placeOf, type Row, type Rows, type TableClause, type Turn } from './typed-clause';

/** A session's turns, or a ledger line's one. */
export interface Part extends PackedTurns {
  session: string;
  logged?: Turn['logged'];
}

/** A run of turns of one session. An id may be in use in two harnesses, so a part can have several. */
interface Run extends Omit<Part, 'numbers'> {
  harness: string;
  key: string;
}

/** All the clauses of a history, packed. A word is its number in the glossary. */
export class ClauseTable {
  readonly numbers: Int32Array;
  readonly rows: Row[] = [];
  /** The rows that may count for more than their words. */
  readonly notable: Row[] = [];
  private readonly runs: Run[] = [];
  private readonly runStarts: number[] = [];
  private readonly turns = new Map<number, Turn>();
  private readonly clauses = new Map<Row, TableClause>();

  /** Only the turns of `sessions` get rows. */
  constructor(
    readonly glossary: Glossary,
    parts: readonly Part[],
    private readonly sessions: ReadonlyMap<string, unknown>,
  ) {
    this.numbers = new Int32Array(parts.reduce((size, { numbers }) => size + numbers.length, 0));
    let start = 0;
    for (const part of parts) {
      this.numbers.set(part.numbers, start);
      this.addRows(part, start);
      start += part.numbers.length;
    }
  }

  family(row: Row): number {
    return this.number(row + CLAUSE.family);
  }

  topic(row: Row): Topic {
    return this.word(row + CLAUSE.topic) as Topic;
  }

  termCount(row: Row): number {
    return this.number(row + CLAUSE.termCount);
  }

  term(row: Row, place: number): number {
    return this.number(row + CLAUSE.size + place);
  }

  /** Where the next clause or turn starts. */
  end(row: Row): number {
    return row + CLAUSE.size + this.termCount(row) + this.number(row + CLAUSE.anchorCount);
  }

  /** The same for the same clauses in the same order, wherever they lie in the table. */
  digestOf(rows: Rows): string {
    const names = new Int32Array(rows.length * 2);
    for (let place = 0; place < rows.length; place++) {
      const row = rows[place] ?? 0;
      names[place * 2] = this.number(row - this.number(row + CLAUSE.turn) + TURN.checksum);
      names[place * 2 + 1] = this.number(row + CLAUSE.index);
    }
    return hash('sha256', names);
  }

  /** The same object each time. */
  readonly typed = (row: Row): TableClause => {
    let typed = this.clauses.get(row);
    if (!typed) {
      const run = this.runOf(row);
      typed = { row, turn: this.turn(row - this.number(row + CLAUSE.turn), run), clause: this.clause(row, run) };
      this.clauses.set(row, typed);
    }
    return typed;
  };

  private number(at: number): number {
    return this.numbers[at] ?? 0;
  }

  private word(at: number): string {
    return this.glossary.words[this.number(at)] ?? '';
  }

  private addRows({ session, texts, logged, numbers }: Part, start: number): void {
    let harness: string | undefined;
    let isCounted = false;
    for (let at = start; at < start + numbers.length; ) {
      if (harness !== this.word(at + TURN.harness)) {
        harness = this.word(at + TURN.harness);
        const key = sessionKey(harness, session);
        this.runs.push({ harness, key, session, texts, logged });
        this.runStarts.push(at);
        isCounted = this.sessions.has(key);
      }
      let left = this.number(at + TURN.clauseCount);
      for (at += TURN.size; left > 0; left--) {
        if (isCounted) this.rows.push(at);
        if (isCounted && this.number(at + CLAUSE.isNotable) === 1) this.notable.push(at);
        at = this.end(at);
      }
    }
  }

  private runOf(row: Row): Run {
    const run = this.runs[placeOf(row, this.runStarts)];
    if (!run) throw new RangeError(`There is no clause at ${row}.`);
    return run;
  }

  private turn(at: number, { texts, harness, session, key, logged }: Run): Turn {
    const turn = this.turns.get(at) ?? {
      id: texts.toString('utf8', this.number(at + TURN.idStart), this.number(at + TURN.idEnd)),
      harness,
      session,
      sessionKey: key,
      at: timeAt(this.numbers, at),
      isCorrection: this.number(at + TURN.isCorrection) === 1,
      clauseCount: this.number(at + TURN.clauseCount),
      failures: this.number(at + TURN.failures),
      seconds: this.number(at + TURN.seconds),
      logged,
    };
    this.turns.set(at, turn);
    return turn;
  }

  private clause(row: Row, { texts }: Run): Clause {
    const terms = new Array<string>(this.termCount(row));
    for (let place = 0; place < terms.length; place++) terms[place] = this.word(row + CLAUSE.size + place);
    return {
      index: this.number(row + CLAUSE.index),
      quote: texts.toString('utf8', this.number(row + CLAUSE.quoteStart), this.number(row + CLAUSE.quoteEnd)),
      separator: this.word(row + CLAUSE.separator),
      mood: this.word(row + CLAUSE.mood) as Mood,
      job: this.word(row + CLAUSE.job),
      isClose: this.number(row + CLAUSE.isClose) === 1,
      action: this.word(row + CLAUSE.action),
      terms,
      object: this.word(row + CLAUSE.object),
      means: this.word(row + CLAUSE.means),
      topic: this.topic(row),
    };
  }
}
