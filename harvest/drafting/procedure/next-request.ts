import { jobOf } from '@/harvest/text/match-job';
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { byTypicality } from '../quotes/evidence';
import { givesOrder, imperativeOf, slotsIn } from '../quotes/phrasing';
import { type Case, sessionsOf } from './cases';
import { NEARLY_ALL } from './slots';

/** These cannot be taken back, so the owner keeps the last word. */
const NEEDS_A_YES = /^(?:merge|deploy|release|ship|send|remove|clean|forcepush)$/;

/** What the owner nearly always asks for straight after, as a step. */
export function nextRequest(cases: readonly Case[]): string | undefined {
  const asked = cases.flatMap((of) => {
    const keyed = of.following.map((clause) => ({
      ...clause,
      of,
      key: clause.job || `${clause.action} ${clause.object}`,
    }));
    const isRepeat = ({ job, action, object }: (typeof keyed)[number]) =>
      of.mention.clauses.some(({ clause }) =>
        job ? clause.job === job : clause.action === action && clause.object === object,
      );
    return uniqueBy(keyed, ({ key }) => key).filter((clause) => (clause.job || clause.object) && !isRepeat(clause));
  });
  const usual = [...groupBy(asked, ({ key }) => key).values()].find(
    (same) => same.length >= cases.length * NEARLY_ALL && sessionsOf(same.map(({ of }) => of)) >= 3,
  );
  const [typical] = byTypicality(usual ?? []);
  if (!typical) return undefined;
  const { quote, job, action } = typical;
  const isPlain = givesOrder(quote) && slotsIn(quote).length === 0;
  const step = (!isPlain && jobOf(job)?.gist) || imperativeOf(quote, new Set());
  return NEEDS_A_YES.test(action) || /^(?:deploy|release|merge)/.test(job)
    ? `Offer this as the next step: ${step}`
    : step;
}
