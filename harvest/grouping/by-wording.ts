import { VALUE } from '../language/slots';
import { OPEN_ENDED_ACTIONS } from '../language/vocabulary/concepts';
import { chanceOfAtLeast } from './chance';
import { append, countSessions, type Group, type Sighting } from './sighting';
import { byKey, type Family, familiesOf, sightingsOf, sizeOf, type Wording } from './wordings';

/** One or two terms, and the wordings of a family that hold them. */
interface Core {
  key: string;
  terms: string[];
  wordings: Wording[];
}

interface Demands {
  /** The share of a clause that must be common to its group. */
  fit: number;
  /** How many terms two clauses must share, unless they have no others. */
  terms: number;
  /** The fewest terms that make a clause worth repeating. */
  least: number;
}

interface Background {
  size: number;
  counts: Map<string, number>;
  /** The highest chance of coincidence that a group may have. */
  doubt: number;
}

const STRICT_FIT = 0.8;
/** What a file name or identifier that differs between two clauses costs, where a word costs 1. */
const VARYING_VALUE = 0.25;
/** A group must be this many times more frequent than its words would make it by coincidence. */
const MIN_LIFT = 4;
const PAIRED_TERMS = 5;
const SHORT_PROMPT = 3;

function demandsOf(action: string): Demands {
  if (action === '') return { fit: 0.85, terms: 3, least: 2 };
  if (action === 'figures' || action === 'wording') return { fit: 0.6, terms: 1, least: 1 };
  if (OPEN_ENDED_ACTIONS.has(action)) return { fit: 0.7, terms: 2, least: 1 };
  return { fit: 0.5, terms: 1, least: 1 };
}

/** Pairs are made of a wording's rarest repeated terms, which keeps the work linear. */
function coresOf(family: Family): Core[] {
  const count = (term: string) => family.counts.get(term) ?? 0;
  const singles = new Map<string, Wording[]>();
  const pairs = new Map<string, Map<string, Wording[]>>();
  for (const wording of family.wordings) {
    let terms = wording.terms.filter((term) => count(term) > 1);
    if (terms.length > PAIRED_TERMS) {
      terms = terms
        .toSorted((a, b) => count(a) - count(b))
        .slice(0, PAIRED_TERMS)
        .sort();
    }
    terms.forEach((term, at) => {
      append(singles, term, wording);
      if (at === terms.length - 1) return;
      const partners = pairs.get(term) ?? new Map<string, Wording[]>();
      pairs.set(term, partners);
      for (const partner of terms.slice(at + 1)) append(partners, partner, wording);
    });
  }
  const cores = [...singles].map(([term, wordings]): Core => ({ key: term, terms: [term], wordings }));
  for (const [term, partners] of pairs) {
    for (const [partner, wordings] of partners) {
      if (sizeOf(wordings) > 1) cores.push({ key: `${term} ${partner}`, terms: [term, partner], wordings });
    }
  }
  return cores;
}

/** How often the core would turn up if its words were drawn at random, judged by their use outside `inside` clauses. */
function expectedCount(core: Core, inside: number, family: Family, background: Background): number {
  const { size, counts } = core.terms.length > 1 ? family : background;
  return core.terms.reduce((due, term) => (due * ((counts.get(term) ?? 0) - inside)) / size, family.size);
}

function isCoincidence(core: Core, count: number, family: Family, background: Background): boolean {
  const expected = expectedCount(core, count, family, background);
  return count < expected * MIN_LIFT || chanceOfAtLeast(count, expected) > background.doubt;
}

/** The terms in at least half of the sightings, and in more than one. */
function sharedTerms(wordings: Wording[]): Set<string> {
  const counts = new Map<string, number>();
  for (const { terms, sightings } of wordings) {
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + sightings.length);
  }
  const least = Math.max(2, sizeOf(wordings) / 2);
  return new Set([...counts].filter(([, count]) => count >= least).map(([term]) => term));
}

function fits(wording: Wording, shared: Set<string>, demands: Demands): boolean {
  let common = 0;
  let own = 0;
  for (const term of wording.terms) {
    if (shared.has(term)) common++;
    else own += term.startsWith(VALUE) ? VARYING_VALUE : 1;
  }
  const isEnough = common >= demands.terms || (own < 1 && common >= demands.least);
  if (!isEnough || common / (common + own) < demands.fit || common * 2 < shared.size) return false;
  // "Add sorting to the invoice table" and "add paging to the invoice table" share a topic, not a request.
  return wording.sightings.some(({ clause }) => !clause.object || shared.has(clause.object));
}

/** Every member is compared with what the group shares, never with another member, so groups cannot chain. */
function gather(core: Core, demands: Demands): { members: Wording[]; shared: Set<string> } {
  const free = core.wordings.filter((wording) => !wording.isTaken);
  const common = sharedTerms(free);
  const close = free.filter((wording) => fits(wording, common, demands));
  const shared = sharedTerms(close);
  return { members: free.filter((wording) => fits(wording, shared, demands)), shared };
}

/** A few words that turn up only deep inside long prompts are how the owner talks, not what they ask for. */
function isIncidental(sightings: Sighting[]): boolean {
  const prominent = sightings.filter(({ turn, clause }) => turn.clauseCount <= SHORT_PROMPT || clause.index === 0);
  const different = new Set(sightings.map(({ clause }) => clause.quote.toLowerCase()));
  return prominent.length * 3 < sightings.length && different.size * 3 > sightings.length * 2;
}

function groupFamily(family: Family, background: Background, isStrict: boolean): Group[] {
  const usual = demandsOf(family.action);
  const demands = isStrict ? { ...usual, fit: Math.max(usual.fit, STRICT_FIT) } : usual;
  const ranked = coresOf(family)
    .filter((core) => !isCoincidence(core, sizeOf(core.wordings), family, background))
    .map((core) => ({ ...core, sessions: countSessions(sightingsOf(gather(core, demands).members)) }))
    .filter((core) => core.sessions > 1)
    .sort((a, b) => b.sessions - a.sessions || b.terms.length - a.terms.length || byKey(a, b));

  const groups: Group[] = [];
  for (const core of ranked) {
    const { members, shared } = gather(core, demands);
    const sightings = sightingsOf(members);
    if (countSessions(sightings) < 2 || isCoincidence(core, sightings.length, family, background)) continue;
    if (shared.size < 3 && isIncidental(sightings)) continue;
    // "Use pnpm" and "don't use npm" each say half of "use pnpm, not npm".
    const halves = family.wordings.filter(
      (wording) => !wording.isTaken && !members.includes(wording) && fits(wording, shared, demands),
    );
    for (const wording of [...members, ...halves]) wording.isTaken = true;
    groups.push({ sightings: [...sightings, ...sightingsOf(halves)], shared: [...shared].sort() });
  }
  return groups;
}

/** Groups clauses that have the same verb and mostly the same terms, in two sessions or more. */
export function groupByWording(sightings: readonly Sighting[], isStrict: boolean): Group[] {
  const families = familiesOf(sightings);
  // The more clauses there are, the more of them repeat by coincidence.
  const background: Background = { size: sightings.length, counts: new Map(), doubt: 10 / sightings.length };
  for (const family of families) {
    for (const [term, count] of family.counts) background.counts.set(term, (background.counts.get(term) ?? 0) + count);
  }
  return families.filter(({ size }) => size > 1).flatMap((family) => groupFamily(family, background, isStrict));
}
