import type { Db } from '@/db/connection';
import type { Group, TextKind } from '@/harvest/grouping';
import { DAY } from '@/lib/base/time';
import { occurrencesOf } from './occurrences';
import type { Draft, Pattern } from './pattern';
import { type Case, casesOf } from './procedure/cases';
import { commonest, NEARLY_ALL } from './procedure/slots';
import type { Mention } from './quotes/evidence';

/** In characters. Nobody types so much twice in the same words. */
const PASTED = 150;

/** Words a proposal from a group, using only the given mentions, one to a session, and the episodes of those sessions. */
export type Drafter = (group: Group, mentions: Mention[], cases: Case[], project: string | null) => Draft | null;

/** The part of a detector's history that is needed here. */
interface Typed {
  db: Db;
  groups(kind: TextKind): Promise<Group[]>;
}

/** A long prompt that is sent word for word for a few days keeps one piece of work going. */
function isSentAgain(cases: readonly Case[]): boolean {
  const same = commonest(cases.map(({ episode }) => episode.prompt.text));
  const times = cases.map(({ mention }) => mention.turn.at);
  const isCopied = same.length >= cases.length * NEARLY_ALL && (same[0]?.length ?? 0) > PASTED;
  return isCopied && Math.max(...times) - Math.min(...times) < 4 * DAY;
}

/** The patterns of one kind in what the owner typed. */
export async function typedPatterns(history: Typed, kind: TextKind, drafter: Drafter): Promise<Pattern[]> {
  return (await history.groups(kind)).map((group) => {
    const occurrences = occurrencesOf(history.db, group);
    return {
      occurrences,
      draft(allowed, project) {
        const sources = new Set(allowed.map(({ source }) => source));
        const chosen = occurrences.filter(({ source }) => sources.has(source));
        const usable = chosen.map(({ mention }) => mention);
        const sessions = new Set(chosen.map(({ session }) => session));
        const repeats = occurrences.filter(({ session }) => sessions.has(session)).map(({ mention }) => mention);
        if (usable.length === 0) return null;
        const cases = casesOf(history.db, repeats);
        const draft = drafter(group, usable, cases, project);
        return draft?.thin && !group.job && isSentAgain(cases) ? null : draft;
      },
    };
  });
}
