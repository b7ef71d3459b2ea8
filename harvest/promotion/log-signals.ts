import path from 'node:path';
import { groupBy } from '@/lib/collections/collections';
import { messageOf, type Problem } from '@/lib/errors/errors';
import { requireKind } from '@/lib/kinds/kind';
import { appendSignals, ledgerFinder, type Signal } from '@/lib/ledger/signal';
import { identityOf } from '@/lib/pantry/identity';
import type { Pantry } from '@/lib/pantry/pantry';
import { iso } from '@/lib/pantry/time';
import { countSessions } from '@/lib/proposals/proposal';
import { recordOf } from '@/lib/record/record';
import { isPrivate, PRIVATE_PATTERN, publishable } from './private-text';
import { type Candidate, type Sighting, scopeOf } from './sightings';

interface Unlogged {
  kind: string;
  scope: string | null;
  sighting: Sighting;
}

function unloggedSightings(pantry: Pantry, candidates: readonly Candidate[], logged: ReadonlySet<string>): Unlogged[] {
  const unlogged = new Map<string, Unlogged>();
  for (const { kind, sightings } of candidates) {
    // A request seen once is not logged: the ledger must be no copy of everything typed.
    if (!requireKind(pantry.kinds, kind).logsAtOnce && countSessions(sightings) < 2) continue;
    const scope = scopeOf(sightings);
    for (const sighting of sightings) {
      if (!logged.has(sighting.signal) && !unlogged.has(sighting.signal))
        unlogged.set(sighting.signal, { kind, scope, sighting });
    }
  }
  return [...unlogged.values()];
}

/** Appends each new signal to its session's ledger, in the record of its pattern's scope. */
export function logSignals(pantry: Pantry, candidates: readonly Candidate[], logged: ReadonlySet<string>): Problem[] {
  const { owner } = identityOf(pantry);
  const published = new Map<string, string>();
  const toSignal = ({
    kind,
    scope,
    sighting: { signal, at, session, harness, project, pattern },
  }: Unlogged): Signal => {
    const text = published.get(pattern) ?? publishable(pantry, pattern);
    published.set(pattern, text);
    const line: Signal = {
      id: signal,
      at: iso(at),
      kind,
      session,
      harness,
      source: 'harvest',
      pattern: isPrivate(pantry, project) ? PRIVATE_PATTERN : text,
      owner,
    };
    return scope === null && project !== null ? { ...line, project } : line;
  };

  const problems: Problem[] = [];
  for (const [scope, items] of groupBy(unloggedSightings(pantry, candidates, logged), (item) => item.scope)) {
    try {
      const ledgerOf = ledgerFinder(recordOf(pantry, scope));
      for (const [file, lines] of groupBy(items, ({ sighting }) => ledgerOf(sighting.session, sighting.sessionStart))) {
        appendSignals(file, lines.map(toSignal), { fsync: false });
      }
    } catch (error) {
      problems.push({
        path: scope ?? path.join(pantry.home, 'records'),
        reason: `signals were not logged: ${messageOf(error)}`,
      });
    }
  }
  return problems;
}
