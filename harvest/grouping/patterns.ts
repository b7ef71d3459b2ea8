import { groupBy } from '@/lib/collections/collections';
import type { Draft, History, Occurrence, Pattern } from '../detector';
import { jobOf } from '../language/match-job';
import { patternOf } from '../language/phrasing';
import { type Mention, mentionsOf } from './evidence';
import { groupClauses } from './group';
import { TEXT_KINDS, type TextKind } from './kind-of';
import { loadClauses } from './load';
import type { Group } from './sighting';

/** Words a proposal from a group, using only the given mentions. */
export type Drafter = (group: Group, mentions: Mention[], project: string | null) => Draft | null;

/** The four kinds share one grouping, so that a request and the reminder of it are one pattern. */
const grouped = new WeakMap<History, Promise<Map<TextKind, Group[]>>>();

async function groupAllKinds(history: History): Promise<Map<TextKind, Group[]>> {
  const table = await loadClauses(history);
  const byKind = new Map<TextKind, Group[]>();
  for (const [isStrict, kinds] of groupBy(TEXT_KINDS, history.isStrict)) {
    const groups = groupClauses(table, isStrict);
    for (const kind of kinds) byKind.set(kind, groups.get(kind) ?? []);
  }
  return byKind;
}

async function groupsOf(history: History, kind: TextKind): Promise<Group[]> {
  const byKind = grouped.get(history) ?? groupAllKinds(history);
  grouped.set(history, byKind);
  return (await byKind).get(kind) ?? [];
}

function ledgerLine(group: Group, { sightings }: Mention, known: Map<string, string>): string {
  const gist = !group.steps && jobOf(group.job ?? '')?.gist;
  if (gist) return gist;
  const lines = sightings.map(({ clause }) => {
    const wording = `${clause.action} ${clause.terms.join(' ')}`;
    const line = jobOf(clause.job)?.gist ?? known.get(wording) ?? patternOf(clause.quote);
    if (!clause.job) known.set(wording, line);
    return line;
  });
  return [...new Set(lines)].join('; ');
}

function toPattern(group: Group, drafter: Drafter): Pattern {
  const known = new Map<string, string>();
  const mentions = mentionsOf(group);
  const occurrences = mentions.map((mention): Occurrence => {
    const { id, harness, session, at, logged } = mention.turn;
    if (logged) {
      return { source: id, signal: logged.signal, harness, session, at, pattern: logged.pattern, quote: logged.quote };
    }
    const source = `${id}#${mention.sightings[0]?.clause.index}`;
    return { source, harness, session, at, pattern: ledgerLine(group, mention, known), quote: mention.quote };
  });
  return {
    occurrences,
    draft(allowed, project) {
      const sources = new Set(allowed.map(({ source }) => source));
      const usable = mentions.filter((_, at) => sources.has(occurrences[at]?.source ?? ''));
      return usable.length > 0 ? drafter(group, usable, project) : null;
    },
  };
}

/** The patterns of one kind in what the owner typed. */
export async function typedPatterns(history: History, kind: TextKind, drafter: Drafter): Promise<Pattern[]> {
  return (await groupsOf(history, kind)).map((group) => toPattern(group, drafter));
}
