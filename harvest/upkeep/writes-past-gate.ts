import { and, eq, gt, gte, inArray, max } from 'drizzle-orm';
import type { Db } from '@/db/connection';
import { events, prompts, sessions } from '@/db/schema';
import { messageOf, type Problem } from '@/lib/base/errors';
import { readText } from '@/lib/base/files/text';
import { readCache, writeCache } from '@/lib/core/pantry/cache';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Connection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { recordAt } from '@/lib/core/record/record';
import { hasHooks } from '@/lib/harness/harness';
import { cloneOfSession } from '@/lib/history/sessions/clone';
import { loadForgotten } from '@/lib/history/sessions/forgotten';
import { logSignal, signalId } from '@/lib/signals/ledger/log-signal';
import { ledgerFile } from '@/lib/signals/ledger/signal';
import { hasDone } from '@/lib/tasks/contract/plan-file';
import { type AgentAction, changedDuringShell, doneSetAt, firstWriteAt } from '@/lib/tasks/gate/past';
import { ordersSkip } from '@/lib/tasks/gate/skip-phrase';
import { lineageOf, readableStates, readState } from '@/lib/tasks/gate/state';
import { whyGateIsOff } from '@/lib/tasks/gate/switch';
import { WROTE_PAST_PATTERN } from '@/lib/tasks/gate/texts';

const CACHE = 'writes-past-gate';
/** A transcript dates a tool call from before its hook ran, and it is the hook that first sees the gate open. */
const HOOK_DELAY_MS = 60_000;

interface Gated {
  pantry: Pantry;
  db: Db;
  location: Location;
  connection: Connection;
}

interface Suspect {
  harness: string;
  session: string;
  startedAt: number;
}

const whileGated = ({ since }: Connection) => gte(events.at, Date.parse(since ?? '') || 0);

/** What a session and its children did since the gate was turned on. */
function actionsOf({ db, location, connection }: Gated, { harness, session }: Suspect): AgentAction[] {
  const family = db.select({ id: sessions.id }).from(sessions).where(eq(sessions.parent, session)).all();
  return db
    .select({ at: events.at, type: events.type, subject: events.subject, failed: events.failed, cwd: sessions.cwd })
    .from(events)
    .innerJoin(sessions, and(eq(sessions.harness, events.harness), eq(sessions.id, events.session)))
    .where(
      and(
        eq(events.harness, harness),
        inArray(events.session, [session, ...family.map(({ id }) => id)]),
        inArray(events.type, ['edit', 'command']),
        whileGated(connection),
      ),
    )
    .orderBy(events.at, events.seq)
    .all()
    .map((action) => ({ ...action, cwd: action.cwd ?? location.project }));
}

async function wrotePastAt(gated: Gated, suspect: Suspect): Promise<number | undefined> {
  const { pantry, db, location } = gated;
  const scope = { pantry, project: location.project };
  const state = readState(scope, suspect.session);
  const seenByHooks = state ? await changedDuringShell(pantry, location, state) : undefined;
  if (seenByHooks !== undefined) return seenByHooks;

  const actions = actionsOf(gated, suspect);
  const lineage = state ? lineageOf(scope, state) : [{ session: suspect.session, openedAt: undefined }];
  const typed = db.select().from(prompts).where(eq(prompts.session, suspect.session)).orderBy(prompts.at).all();
  const skippedAt = typed.find(({ text }) => ordersSkip(text, pantry.config.gate.skipPhrases))?.at;
  const opened = lineage.flatMap(({ openedAt }) => (openedAt === undefined ? [] : [openedAt - HOOK_DELAY_MS]));
  // With a definition of done and no sign of when it came, no write can be said to be earlier.
  const isDone = lineage.some(({ session }) => hasDone(pantry, location, session));
  const doneAt = isDone ? (doneSetAt(actions) ?? opened[0] ?? 0) : undefined;
  const shutUntil = Math.min(...opened, skippedAt ?? Infinity, doneAt ?? Infinity);
  return firstWriteAt(
    pantry,
    location,
    actions.filter(({ at, subject }) => at < shutUntil && !(state?.harnessPlan && subject.includes(state.harnessPlan))),
  );
}

/** The top-level sessions that did something since the last check, by their transcript or by their hooks. */
function suspectsSince({ pantry, db, location, connection }: Gated, seq: number, time: number): Suspect[] {
  const { project } = location;
  const fromTranscripts = db
    .selectDistinct({
      harness: sessions.harness,
      id: sessions.id,
      parent: sessions.parent,
      startedAt: sessions.startedAt,
    })
    .from(events)
    .innerJoin(sessions, and(eq(sessions.harness, events.harness), eq(sessions.id, events.session)))
    .where(and(gt(events.seq, seq), eq(cloneOfSession, project), whileGated(connection)))
    .all()
    .map(({ harness, id, parent, startedAt }) => ({ harness, session: parent ?? id, startedAt }));
  const fromHooks = readableStates({ pantry, project }, time).filter(({ shellRuns }) => shellRuns.length > 0);
  const isForgotten = loadForgotten(pantry);
  const bySession = new Map([...fromTranscripts, ...fromHooks].map((suspect) => [suspect.session, suspect]));
  const gated = pantry.harnesses.filter((one) => hasHooks(one) && connection.harnesses.includes(one.id));
  return [...bySession.values()].filter(
    ({ harness, session }) => gated.some(({ id }) => id === harness) && !isForgotten({ id: session, project }),
  );
}

export async function checkProject(gated: Gated, problems: Problem[]): Promise<void> {
  const { pantry, db, location, connection } = gated;
  const { project } = location;
  const [seq = 0, time = 0] = (readCache(db, CACHE, project) ?? '').split(' ').map(Number);
  const latest = db
    .select({ seq: max(events.seq) })
    .from(events)
    .get();
  const checked = `${latest?.seq ?? 0} ${pantry.now()}`;
  // The mark moves on while the gate is off too, so that turning it back on blames nobody.
  const suspects = whyGateIsOff(pantry, location, connection) === null ? suspectsSince(gated, seq, time) : [];
  for (const suspect of suspects) {
    const { harness, session, startedAt } = suspect;
    const signal = { kind: 'loop', pattern: WROTE_PAST_PATTERN, harness, session, owner: connection.owner };
    const ledger = ledgerFile(recordAt(pantry, location), session, startedAt);
    try {
      if (readText(ledger)?.includes(signalId(signal))) continue;
      const at = await wrotePastAt(gated, suspect);
      if (at !== undefined) logSignal(pantry, location, { ...signal, source: 'harvest', at, startedAt });
    } catch (error) {
      problems.push({ path: ledger, reason: messageOf(error) });
    }
  }
  writeCache(db, CACHE, project, checked);
}
