import { compareText } from '@/lib/base/collections';
import { groupByAnchor } from './by-anchor';
import { type Core, coresOf, isTelling } from './cores';
import { type Demands, demandsOf, fits, SHORT_FORM_OF, saysMostly, sharedTerms } from './fit';
import { FAMILY } from './keys';
import type { GroupMemory } from './memory';
import type { Postings } from './postings';
import { SHORT_PROMPT, sessionsIn, spansSessions, type TableClause, type TableGroup } from './typed-clause';
import { Family, rarestFirst, sightingsOf, type Term, type Wording } from './wordings';

const FEW_TERMS = 2;

/** Every member is compared with what the group shares, never with another member, so groups cannot chain. */
function gather(core: Core, demands: Demands): { members: Wording[]; shared: Term[] } {
  const free = core.wordings.filter((wording) => !wording.isTaken);
  const common = sharedTerms(free);
  const close = free.filter((wording) => fits(wording, common, demands));
  if (close.length === free.length) return { members: close, shared: common };
  const shared = sharedTerms(close);
  return { members: free.filter((wording) => fits(wording, shared, demands)), shared };
}

/** All that fit, with or without the core's own terms. */
function allThatFit(family: Family, shared: Term[], demands: Demands): Wording[] {
  const searched = shared.toSorted(rarestFirst).slice(0, Math.max(SHORT_FORM_OF, Math.floor(shared.length / 2) + 1));
  const candidates = searched
    .flatMap((term) =>
      family.wordingsOf(family.holding(term, (row) => saysMostly(family.termsOf(row), shared, demands))),
    )
    .filter((wording) => !wording.isTaken && fits(wording, shared, demands));
  return [...new Set([...candidates, ...candidates.flatMap((wording) => halvesOf(family, wording))])];
}

/** "Use pnpm" and "don't use npm" each say half of "use pnpm, not npm". */
function halvesOf(family: Family, { terms }: Wording): Wording[] {
  const isChoice = terms.length === 2 && terms.filter(({ text }) => text.startsWith('!')).length === 1;
  if (!isChoice) return [];
  const halves = terms.flatMap((term) => family.holding(term, (row) => family.table.termCount(row) === 1));
  return family.wordingsOf(halves).filter(({ isTaken }) => !isTaken);
}

/** A few words that turn up only deep inside long prompts are how the owner talks, not what they ask for. */
function isIncidental(clauses: TableClause[]): boolean {
  const prominent = clauses.filter(({ turn, clause }) => turn.clauseCount <= SHORT_PROMPT || clause.index === 0);
  if (prominent.length * 3 >= clauses.length) return false;
  const different = new Set(clauses.map(({ clause }) => clause.quote.toLowerCase()));
  return different.size * 3 > clauses.length * 2;
}

/** The cores that could make a group, the one with the most sessions first. */
function rankedCores(family: Family, demands: Demands): Core[] {
  const ranked = coresOf(family, demands).flatMap((core) => {
    const sessions = sessionsIn(sightingsOf(gather(core, demands).members));
    return sessions > 1 ? { ...core, sessions, key: core.terms.map(({ text }) => text).join(' ') } : [];
  });
  return ranked.sort((a, b) => b.sessions - a.sessions || b.terms.length - a.terms.length || compareText(a.key, b.key));
}

function groupFamily(family: Family, demands: Demands): TableGroup[] {
  const groups: TableGroup[] = [];
  for (const core of rankedCores(family, demands)) {
    const { members, shared } = gather(core, demands);
    const founders = sightingsOf(members);
    if (!spansSessions(founders) || !isTelling(family, core.terms, founders.length)) continue;
    if (shared.length <= FEW_TERMS && isIncidental(founders)) continue;
    const wordings = allThatFit(family, shared, demands);
    for (const wording of wordings) wording.isTaken = true;
    groups.push({ clauses: sightingsOf(wordings), shared: shared.map(({ text }) => text).sort() });
  }
  return groups;
}

/** Groups clauses that have the same verb and mostly the same terms, in two sessions or more. */
export function groupByWording(postings: Postings, isStrict: boolean, memory: GroupMemory): TableGroup[] {
  // A clause that is alone in its family has no group.
  const families = postings.words(FAMILY).filter(({ word }) => postings.count(word) > 1);
  const groups = families.flatMap(({ word }) =>
    memory.ofFamily(postings, word, () => {
      const family = new Family(postings, word);
      return { groups: groupFamily(family, demandsOf(family.action, isStrict)), answers: family.answers };
    }),
  );
  return isStrict ? groups : groupByAnchor(groups, postings);
}
