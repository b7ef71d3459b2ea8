// Refine's results as patterns, which promotion then treats like any detector's.
import type { Draft, Occurrence, Pattern } from '@/harvest/drafting/pattern';
import type { History } from '@/harvest/kinds/detector';
import { append, groupBy, unique, uniqueBy } from '@/lib/base/collections';
import { slugify } from '@/lib/base/files/names';
import { counted } from '@/lib/base/wording/counts';
import { isMarked } from '@/lib/core/config/config';
import { sessionKey } from '@/lib/history/sessions/key';
import type { Change } from '@/lib/signals/proposals/change';
import { totalCost } from '@/lib/signals/proposals/cost';
import type { LineOf, RefinedLine } from '@/lib/signals/refined/log';
import { countSessionsOf, sessionsShared } from './quotes';
import { momentKey, patternBehind, type RefinedPattern, type Results, resultsOf } from './results';

export interface KindPattern {
  kind: string;
  pattern: Pattern;
}

type SignalOf = (occurrence: Occurrence) => string;

const NO_WORDS = 'Something that you keep saying';
/** A model has read the episodes, which is surer than any grouping by words. */
const WRITTEN_WEIGHT = 1.5;

/** The refined pattern that a group of the harvest is part of: by their signals, or by most of what both have read. */
function ownerOf(results: Results, { occurrences }: Pattern, signalOf: SignalOf): RefinedPattern | undefined {
  const read = occurrences.filter(
    ({ harness, session, at }) => at <= (results.readUntil.get(sessionKey(harness, session)) ?? -Infinity),
  );
  const needed = Math.max(2, Math.floor(countSessionsOf(read) / 2) + 1);
  return (
    patternBehind(results, occurrences.map(signalOf)) ??
    unique(read.flatMap((one) => results.byMoment.get(momentKey(one)) ?? [])).find(
      ({ sightings }) => sessionsShared(read, sightings) >= needed,
    )
  );
}

/** One for each session, which bears the cost of the session's others. */
function occurrencesOf(refined: RefinedPattern, grouped: Occurrence[], gist: string, signalOf: SignalOf): Occurrence[] {
  const live = new Map(grouped.map((occurrence) => [signalOf(occurrence), occurrence]));
  const own = refined.sightings.map(
    ({ signal, harness, session, at, quote, cost }): Occurrence =>
      live.get(signal) ?? { source: signal, signal, harness, session, at, quote, cost, pattern: gist },
  );
  const seenIn = new Set(own.map(({ session }) => session));
  const gathered = grouped.filter(
    (one) => !refined.refused.has(momentKey(one)) && (one.at > refined.since || seenIn.has(one.session)),
  );
  const bySession = groupBy(uniqueBy([...own, ...gathered], momentKey), ({ session }) => session);
  return [...bySession.values()].flatMap((all) =>
    all.slice(0, 1).map((first) => {
      const { source, signal, harness, session, at, quote, pattern } = first;
      const cost = totalCost(all.map((one) => one.cost));
      const quoteInContext = first.quoteInContext?.bind(first);
      return { source, signal, harness, session, at, quote, pattern, cost, quoteInContext };
    }),
  );
}

/** What stands until Write has answered. */
function plainChange(kind: string, title: string, quotes: string[]): Change {
  if (kind === 'routine')
    return { type: 'skill', name: slugify(title), phrasings: quotes, steps: [title], commands: [], arguments: [] };
  if (kind === 'content') return { type: 'note', topic: title, outline: quotes };
  const file = kind === 'voice' ? 'voice' : kind === 'craft' ? 'figures' : 'rules';
  return { type: 'rule', file, text: title, citations: quotes.slice(0, 2) };
}

/** An edit names a file of one project, and is of no use once the pattern has spread to others. */
const fitsScope = ({ change, project }: LineOf<'wording'>, scope: string | null) =>
  change?.type !== 'edit' || change.path.startsWith('~/') || project === scope;

function toPattern(refined: RefinedPattern, groups: Pattern[], usable: ReadonlySet<string>, signalOf: SignalOf) {
  // Words that came from a session which is now private, excluded or forgotten are not used.
  const wordings = refined.wordings.filter(({ sessions }) => sessions.every((session) => usable.has(session)));
  const gist = wordings[0]?.gist ?? NO_WORDS;
  const grouped = groups.flatMap((group) => group.occurrences);
  const occurrences = occurrencesOf(refined, grouped, gist, signalOf);

  const draft: Pattern['draft'] = (allowed, project): Draft | null => {
    const sources = new Set(allowed.map(({ source }) => source));
    const chosen = occurrences.filter(({ source }) => sources.has(source));
    const why = `Your agent found this in ${counted(occurrences.length, 'session')}.`;
    const written = wordings.find((wording) => wording.change && fitsScope(wording, project));
    if (written?.change) {
      const { title, change, unverified } = written;
      const reason = `${why} ${written.why ?? ''}`.trim();
      return { title, gist, why: reason, weight: WRITTEN_WEIGHT, change, unverified, by: 'refine' };
    }
    for (const group of groups) {
      const own = group.occurrences.filter(({ source }) => sources.has(source));
      const harvested = own.length * 2 > chosen.length ? group.draft(own, project) : null;
      if (harvested) return { ...harvested, title: wordings[0]?.title ?? harvested.title, isVetted: true };
    }
    const quotes = uniqueBy(
      chosen.flatMap(({ quote }) => quote || []),
      (quote) => quote.toLowerCase(),
    ).slice(0, 5);
    const title = wordings[0]?.title ?? quotes[0] ?? gist;
    const change = plainChange(refined.kind, title, quotes);
    return { title, gist, why, weight: 1, thin: true, change, by: 'refine', isVetted: true };
  };
  return { occurrences, draft };
}

/** The detectors' patterns, with each refined one in place of those that it has taken over. */
export function withRefined(
  history: History,
  detected: KindPattern[],
  lines: readonly RefinedLine[],
  signalOf: SignalOf,
): KindPattern[] {
  const results = resultsOf(lines);
  if (results.patterns.length === 0) return detected;
  const { pantry, sessions } = history;
  const quotable = [...sessions.values()].filter(({ project }) => !isMarked(pantry, project, 'private'));
  const usable = new Set(quotable.map(({ id }) => id));

  const groupsOf = new Map<RefinedPattern, Pattern[]>();
  const untouched = detected.filter(({ pattern }) => {
    const owner = pattern.occurrences.length > 1 ? ownerOf(results, pattern, signalOf) : undefined;
    if (owner) append(groupsOf, owner, pattern);
    return !owner;
  });
  const refined = results.patterns
    .filter(({ kind }) => pantry.kinds.some(({ id }) => id === kind))
    .map((one) => ({ kind: one.kind, pattern: toPattern(one, groupsOf.get(one) ?? [], usable, signalOf) }))
    .filter(({ pattern }) => pattern.occurrences.length > 1);
  return [...refined, ...untouched];
}
