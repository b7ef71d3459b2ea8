import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import type { Group, TypedClause } from '@/harvest/grouping';
import type { Clause } from '@/harvest/text/clauses';
import { jobOf } from '@/harvest/text/match-job';
import { groupBy, unique } from '@/lib/base/collections';
import { remembering } from '@/lib/base/remember';
import type { Cost } from '@/lib/signals/proposals/cost';
import { contextOf } from './in-context';
import type { Occurrence } from './pattern';
import { type Mention, mentionsOf } from './quotes/evidence';
import { patternOf } from './quotes/phrasing';

/** Words the ledger's lines for a group. All with one wording get the line of the first. */
function lineWriter(group: Group): (mention: Mention) => string {
  const gist = !group.steps && jobOf(group.job ?? '')?.gist;
  if (gist) return () => gist;
  const wordingOf = ({ action, terms }: Clause) => `${action} ${terms.join(' ')}`;
  let firsts: Map<string, TypedClause[]> | undefined;
  const patternFor = remembering(patternOf);
  const lineOf = ({ clause }: TypedClause) => {
    firsts ??= groupBy(group.clauses, (each) => (each.clause.job ? '' : wordingOf(each.clause)));
    return jobOf(clause.job)?.gist ?? patternFor((firsts.get(wordingOf(clause))?.[0]?.clause ?? clause).quote);
  };
  return ({ clauses }) => unique(clauses.map(lineOf)).join('; ');
}

/** Most are in the ledger already, so the line is worded only on demand. */
class TypedOccurrence implements Occurrence {
  readonly source: string;
  readonly signal: string | undefined;
  readonly harness: string;
  readonly session: string;
  readonly at: number;
  readonly quote: string;

  constructor(
    readonly mention: Mention,
    private readonly lineOf: (mention: Mention) => string,
    private readonly db: Db,
  ) {
    const { id, harness, session, at, logged } = mention.turn;
    this.source = logged ? id : `${id}#${mention.clauses[0]?.clause.index}`;
    this.signal = logged?.signal;
    this.harness = harness;
    this.session = session;
    this.at = at;
    this.quote = logged?.quote ?? mention.quote;
  }

  /** A prompt's other requests have their share in what the agent then spent. */
  get cost(): Cost {
    const { turn, clauses } = this.mention;
    const share = clauses.length / Math.max(clauses.length, turn.clauseCount);
    return { turns: 1, failures: turn.failures * share, minutes: (turn.seconds / 60) * share };
  }

  quoteInContext(): string {
    const { turn, clauses } = this.mention;
    const prompt = prepared<string>(this.db, 'select text from prompts where id = ?').pluck().get(turn.id) ?? '';
    const around = (place: number) => contextOf(prompt, clauses.at(place)?.clause.quote ?? '');
    return around(0).opening + this.quote + around(-1).close;
  }

  get pattern(): string {
    return this.mention.turn.logged?.pattern ?? this.lineOf(this.mention);
  }
}

export function occurrencesOf(db: Db, group: Group): TypedOccurrence[] {
  const lineOf = lineWriter(group);
  return mentionsOf(group).map((mention) => new TypedOccurrence(mention, lineOf, db));
}
