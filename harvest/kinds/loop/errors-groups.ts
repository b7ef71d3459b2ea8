// The sessions that met one error, and the fix that most of them found.
import path from 'node:path';
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { literal } from '@/lib/base/regex';
import { stepKey } from '@/lib/base/shell/steps';
import { sessionKey } from '@/lib/history/sessions/key';
import type { History, HistorySession } from '../detector';
import type { Fix } from './errors-fix';
import { type Trouble, troublesAnalysis } from './errors-in';
import { triggerFor } from './errors-signature';

export type Met = Trouble & { session: HistorySession };

export interface SharedFix {
  /** In order. */
  steps: Fix[];
  /** The sessions in which it worked. */
  sharing: Met[];
}

const MAX_FIX_STEPS = 3;
/** Not the same in the next session, or not there any more. */
const PASSING = /(?:^|[ =])\/(?:private\/)?(?:tmp|var\/folders)\/|REDACTED|\[[a-z -]+\]|\0/;

/** The largest group, or the first of those. */
export function commonest<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  return [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

/** The same for the same fix in another session. `npm i` is `npm install`, and `npx x` is `x`. */
export function keyOf(fix: Fix): string {
  if (fix.how === 'change') return `${fix.place} ${fix.added || `no ${fix.removed.replace(/\d+/g, '0')}`}`;
  const gist = stepKey(fix.added.replace(/ (?:--filter|--workspace) \S+/, ''))
    .replace(/^(npx|bunx|pnpm exec) /, '')
    .replace(/ i( |$)/, ' install$1');
  return `${fix.how} ${gist}`;
}

/** A fix as it would be typed in the project: a repository holds no path of this machine. */
function portable(fix: Fix, { project }: HistorySession): Fix[] {
  const folder = literal(path.basename(project ?? '') || '.');
  const added = fix.added.replace(new RegExp(`(?<![\\w.])~?/(?:[^\\s/'"]+/)*?${folder}(?![\\w.-])`, 'g'), '.');
  const isElsewhere = fix.how === 'folder' && /^(?:[/~]|\.\.)/.test(added);
  return isElsewhere || PASSING.test(added) ? [] : [{ ...fix, added }];
}

/** The fix that worked in most of the sessions that recovered, if there is one. */
export function sharedFix(met: readonly Met[]): SharedFix | undefined {
  const recovered = met.filter(({ recovery }) => recovery);
  const uses = recovered.flatMap((one) => uniqueBy(one.recovery?.fixes ?? [], keyOf).map((fix) => ({ fix, one })));
  const best = commonest(uses, ({ fix }) => keyOf(fix));
  const sharing = best.map(({ one }) => one);
  if (sharing.length < 2 || sharing.length * 2 <= recovered.length) return undefined;
  // Where the agent also edited something, the edit may have done it.
  const unedited = sharing.filter(({ recovery }) => recovery?.edits.length === 0);
  const isRewrite = best.every(({ fix }) => fix.how === 'change' && fix.removed !== '');
  const edits = sharing.flatMap(({ recovery }) => uniqueBy(recovery?.edits ?? [], (file) => file));
  const isInstall = best.every(({ fix }) => / (?:install|ci|sync|generate|migrate|up)\b/.test(keyOf(fix)));
  const editsExplain = !isInstall || commonest(edits, (file) => file).length * 2 > sharing.length;
  if (!isRewrite && unedited.length * 2 < sharing.length && editsExplain) return undefined;
  const isShared = (step: Fix) => uses.filter(({ fix }) => keyOf(fix) === keyOf(step)).length >= sharing.length;
  const example = commonest(best, ({ fix }) => JSON.stringify(fix)).at(-1)?.one;
  const steps = uniqueBy(example?.recovery?.fixes ?? [], keyOf).filter(isShared);
  return { steps: steps.slice(-MAX_FIX_STEPS), sharing };
}

/** One message can have several causes, told apart by its numbers and paths: two ports that refuse a connection. */
function byCause(met: Met[]): Met[][] {
  const parts = [...groupBy(met, ({ signature }) => triggerFor([signature])).values()];
  return !sharedFix(met) && parts.some(sharedFix) ? parts : [met];
}

/** For each error that two sessions or more met, those sessions, oldest first. Errors with one fix are one group. */
export async function errorGroups(history: History): Promise<Met[][]> {
  const met = (await history.findings(troublesAnalysis)).flatMap(({ session: id, found }) =>
    found.flatMap((trouble) => {
      const session = history.sessions.get(sessionKey(trouble.harness, id));
      if (!session || session.parent) return [];
      const { recovery } = trouble;
      const fixes = recovery?.fixes.flatMap((fix) => portable(fix, session)) ?? [];
      return { ...trouble, session, recovery: recovery && { ...recovery, fixes } };
    }),
  );
  const byTime = (a: Met, b: Met) => a.at - b.at;
  const errors = [...groupBy(met.sort(byTime), ({ signature }) => signature.key).values()]
    .flatMap(byCause)
    .filter((same) => same.length > 1);
  const remedy = (same: Met[]) => sharedFix(same)?.steps.map(keyOf).join('\n') ?? same;
  return [...groupBy(errors, remedy).values()].map((same) => same.flat().sort(byTime));
}
