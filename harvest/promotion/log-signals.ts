import path from 'node:path';
import { groupBy } from '@/lib/base/collections';
import { messageOf, type Problem } from '@/lib/base/errors';
import { remembering } from '@/lib/base/remember';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import { openIndex } from '@/lib/core/pantry/index-db';
import { requireKind } from '@/lib/core/pantry/kind';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { homeRecord, recordFoldersOf } from '@/lib/core/record/record';
import { ledgerFinder, PRIVATE_PATTERN, type Signal } from '@/lib/signals/ledger/signal';
import { appendAndIndex } from '@/lib/signals/ledger/sync';
import { isPrivate, publishable, relativeTo } from './private-text';
import { type Candidate, type Sighting, scopeOf } from './sightings';

interface Unlogged {
  kind: string;
  scope: string | null;
  sighting: Sighting;
}

function unloggedSightings(pantry: Pantry, candidates: readonly Candidate[]): Unlogged[] {
  const unlogged = new Map<string, Unlogged>();
  for (const { kind, sightings, sessions } of candidates) {
    // A request seen once is not logged: the ledger must be no copy of everything typed.
    if (!requireKind(pantry.kinds, kind).logsAtOnce && sessions < 2) continue;
    const scope = scopeOf(sightings);
    for (const sighting of sightings) {
      if (!sighting.isLogged && !unlogged.has(sighting.signal))
        unlogged.set(sighting.signal, { kind, scope, sighting });
    }
  }
  return [...unlogged.values()];
}

/** Words a sighting as the ledger may hold it. */
export function patternWriter(pantry: Pantry): (sighting: Sighting) => string {
  const published = remembering((text) => publishable(pantry, text));
  return ({ project, occurrence: { pattern } }) => {
    if (isPrivate(pantry, project)) return PRIVATE_PATTERN;
    return published(project !== null && pattern.includes(project) ? relativeTo(project, pattern) : pattern);
  };
}

/** Appends each new signal to its session's ledger, in the record of its pattern's scope. */
export function logSignals(pantry: Pantry, candidates: readonly Candidate[]): Problem[] {
  const { owner } = identityOf(pantry);
  const patternOf = patternWriter(pantry);
  const toSignal = ({ kind, scope, sighting }: Unlogged): Signal => {
    const { signal, at, session, harness, project } = sighting;
    const pattern = patternOf(sighting);
    const line: Signal = { id: signal, at: iso(at), kind, session, harness, source: 'harvest', pattern, owner };
    return scope === null && project !== null ? { ...line, project } : line;
  };

  const db = openIndex(pantry);
  const problems: Problem[] = [];
  const logAll = () => {
    for (const [scope, items] of groupBy(unloggedSightings(pantry, candidates), (item) => item.scope)) {
      try {
        const usual = recordFoldersOf(pantry, scope);
        // `updateSharedRecords` moves on those that a proposal quotes.
        const record = usual.isShared ? homeRecord(pantry, scope) : usual;
        const ledgerOf = ledgerFinder(record);
        for (const [session, lines] of groupBy(items, ({ sighting }) => sighting.session)) {
          appendAndIndex(db, record, ledgerOf(session, lines[0]?.sighting.sessionStart ?? 0), lines.map(toSignal));
        }
      } catch (error) {
        problems.push({
          path: scope ?? path.join(pantry.home, 'records'),
          reason: `signals were not logged: ${messageOf(error)}`,
        });
      }
    }
  };
  db.transaction(logAll, { behavior: 'immediate' });
  return problems;
}
