import { DAY } from '@/lib/base/time';
import { type Group, sessionsIn, type TypedClause } from './typed-clause';

/** What these are asked of is done once. Asked again, it was not finished. */
const FINISHING_ACTIONS = new Set(['implement', 'fix', 'refactor']);
const LONGEST_WORK = 7 * DAY;
const MOST_SESSIONS = 6;
const REFERENCE = /\S*[\d/\\_]\S*|`[^`]+`|"[^"]+"/g;

function lastsUnder(clauses: readonly TypedClause[], time: number): boolean {
  const first = clauses[0]?.turn.at ?? 0;
  let [from, to] = [first, first];
  for (const { turn } of clauses) [from, to] = [Math.min(from, turn.at), Math.max(to, turn.at)];
  return to - from < time;
}

/** The tickets, links, files and names that the clauses point to. */
function referencesIn(clauses: readonly TypedClause[]): Set<string> {
  return new Set(clauses.map(({ clause }) => clause.quote.match(REFERENCE)?.join(' ') ?? '').filter(Boolean));
}

/** For a day, all sorts of requests name the work at hand. */
function isTopicOfTheDay(clauses: readonly TypedClause[]): boolean {
  const actions = new Set(clauses.map(({ clause }) => clause.action));
  const wordings = new Set(clauses.map(({ clause }) => clause.terms.join(' ')));
  return actions.size > 1 && wordings.size === clauses.length && lastsUnder(clauses, DAY);
}

/** Whether a group is one piece of work that went on over several sessions: "finish the gift vouchers". */
export function isPassingWork({ job, clauses }: Group): boolean {
  if ((job && job !== 'start-issue') || !lastsUnder(clauses, LONGEST_WORK)) return false;
  if (sessionsIn(clauses) > MOST_SESSIONS) return false;
  if (clauses.some(({ turn, clause }) => turn.logged || clause.mood === 'rule')) return false;
  if (job) return referencesIn(clauses).size === 1;
  if (isTopicOfTheDay(clauses)) return true;
  const finishing = clauses.filter(({ clause }) => FINISHING_ACTIONS.has(clause.action));
  return finishing.length * 2 > clauses.length && referencesIn(clauses).size <= 1;
}
