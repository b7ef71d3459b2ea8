// A first try that keeps failing, with what worked instead.
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import type { Action, Ran } from './actions';
import { type Case, sessionsOf } from './cases';
import { lineUp } from './line-up';

/** An agent that takes longer than this to recover has done more than try again. */
const REACH = 4;
const MAX_PITFALLS = 2;
const MAX_LENGTH = 150;

interface Recovery {
  of: Case;
  failed: Ran;
  /** The command that worked instead, or the one after which the same command worked. */
  fix: Ran;
  prepares: boolean;
}

const isRun = (action: Action): action is Ran => action.type === 'command';

/** `npm test` and `pnpm test` have one purpose. `git push` and `git pull` do not. */
function hasSamePurpose(a: Ran, b: Ran): boolean {
  const [one, other] = [a.key.split(' '), b.key.split(' ')];
  return a.key === b.key || (one.length > 1 && one.at(-1) === other.at(-1));
}

function recoveriesIn(of: Case): Recovery[] {
  const firstTries = uniqueBy(of.actions.filter(isRun), ({ key }) => key);
  return firstTries.flatMap((failed) => {
    if (!failed.failed || !failed.isAlone) return [];
    const start = of.actions.indexOf(failed) + 1;
    const later = of.actions.slice(start, start + REACH);
    const end = later.findIndex((action) => isRun(action) && !action.failed && hasSamePurpose(failed, action));
    const [worked, between] = [later[end], later.slice(0, end)];
    // After an edit, the command had only done its job of finding a fault.
    if (!worked || !isRun(worked) || !between.every(isRun)) return [];
    const prepares = worked.text === failed.text && worked.folder === failed.folder;
    const fix = prepares ? between.findLast((action) => !action.failed) : worked;
    return fix ? { of, failed, fix, prepares } : [];
  });
}

export function pitfallsIn(cases: readonly Case[]): string[] {
  const kinds = groupBy(cases.flatMap(recoveriesIn), ({ failed, fix, prepares }) =>
    [failed.key, fix.key, prepares].join(),
  );
  const pitfalls = [...kinds.values()].flatMap((same) => {
    const tries = cases.filter(({ actions }) => actions.some(({ key }) => key === same[0]?.failed.key));
    if (sessionsOf(same.map(({ of }) => of)) < 2 || same.length * 2 < tries.length) return [];
    const [tried, fix] = [lineUp(same.map(({ failed }) => failed)), lineUp(same.map(({ fix }) => fix))];
    if (!tried || !fix || tried === fix || [tried, fix].some((line) => line.length > MAX_LENGTH || line.includes('\n')))
      return [];
    return same[0]?.prepares
      ? `${codeSpan(tried)} fails until ${codeSpan(fix)} has been run.`
      : `${codeSpan(tried)} fails here. ${codeSpan(fix)} works.`;
  });
  return pitfalls.slice(0, MAX_PITFALLS);
}
