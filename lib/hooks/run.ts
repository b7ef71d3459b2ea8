// The frame around every hook. Only the gate fails closed: any other failure is logged, and the session goes on.

import { messageOf, PantryError } from '@/lib/base/errors';
import { isRecord } from '@/lib/base/files/schema';
import { plainText, statIfExists } from '@/lib/base/files/text';
import { isMarked } from '@/lib/core/config/config';
import { locateHome, type Pantry } from '@/lib/core/pantry/pantry';
import { type Connection, connectionFile, locateWorkplace, readConnection } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { formatStatus } from '@/lib/scores/status/line';
import type { HookCall } from '@/lib/tasks/gate/hook-call';
import type { ShellEffects } from '@/lib/tasks/gate/shell/effects';
import { isOnInProject, isSwitchedOff } from '@/lib/tasks/gate/switch';
import { checkoutOf, effectsOf, NO_EFFECTS } from '@/lib/tasks/gate/targets';
import { cannotTell } from '@/lib/tasks/gate/texts';
import type { HookedHarness, Machine } from '../harness/harness';
import type { HookEvent, Reply } from '../harness/wire';
import { logHookError, markFired } from './activity';
import { decide, isOwnersStart } from './decide';
import { lessonsFor } from './lessons';

/** Set by `doctor`. The hook then reads all that it needs, changes nothing, and says which moment it understood. */
export const PROBE_VARIABLE = 'PANTRY_SIGNALS_PROBE';

interface Run {
  harness: HookedHarness;
  event: HookEvent;
  location: Location;
  effects: ShellEffects;
  env: Machine['env'];
  openPantry(): Pantry;
  log(error: unknown): void;
}

function parsePayload(input: string): Record<string, unknown> {
  try {
    const payload: unknown = JSON.parse(plainText(input));
    if (isRecord(payload)) return payload;
  } catch {
    // The parser's own message quotes the input, which must not reach the log.
  }
  throw new PantryError('invalid', "The hook's input is not a JSON object.");
}

function connectedLocation({ cwd, startFolder }: HookEvent): Location | undefined {
  for (const folder of startFolder ? [cwd, startFolder] : [cwd]) {
    const location = locateWorkplace(folder);
    if (statIfExists(connectionFile(location))) return location;
  }
  return undefined;
}

/** Each switch is read on its own, so that any of them works whatever else is broken. */
function isKnownOff({ env, location, openPantry }: Run, connection: Connection | null): boolean {
  if (isSwitchedOff(env) || connection?.gate === false) return true;
  const switches = [() => openPantry().config.gate.enabled, () => isOnInProject(location)];
  return switches.some((isOn) => {
    try {
      return !isOn();
    } catch {
      return false; // A switch that cannot be read is not off.
    }
  });
}

function afterFailure(run: Run, error: unknown, connection: Connection | null): Reply {
  const { event, location, effects } = run;
  run.log(error);
  if (isOwnersStart(event)) return { notice: formatStatus({ open: null, loggedThisWeek: null, url: null }) };
  const isEdit =
    event.type === 'before-tool' && (effects.isTooLarge || effects.writes.some((file) => checkoutOf(location, file)));
  return isEdit && !isKnownOff(run, connection) ? { denial: cannotTell(messageOf(error)) } : {};
}

async function answer(run: Run): Promise<Reply> {
  const { harness, event, location, effects, log } = run;
  const attempt = <T>(part: () => T): T | undefined => {
    try {
      return part();
    } catch (error) {
      log(error);
      return undefined;
    }
  };
  let connection: Connection | null = null;
  let pantry: Pantry;
  try {
    connection = readConnection(location);
    if (!connection?.harnesses.includes(harness.id)) return {};
    pantry = run.openPantry();
  } catch (error) {
    return afterFailure(run, error, connection);
  }
  const { project } = location;
  const { home, now } = pantry;
  attempt(() => markFired(home, { project, harness: harness.id, event: event.name }, now()));
  if (isMarked(pantry, project, 'excluded')) return {};

  const call: HookCall = { pantry, project, harness, event, location, connection, plans: new Map(), attempt };
  let reply: Reply;
  try {
    reply = decide(call, effects);
  } catch (error) {
    reply = afterFailure(run, error, connection);
  }
  if (call.approved && !isKnownOff(run, connection)) {
    await import('./file-plan').then(({ filePlan }) => filePlan(call)).catch(log);
  }
  if (reply.denial !== undefined) return reply;
  const lessons = await lessonsFor(call, effects).catch(log);
  return lessons ? { ...reply, context: [reply.context, lessons].filter(Boolean).join('\n\n') } : reply;
}

/** Runs one hook, and gives the JSON value to print, if any. It never rejects. */
export async function runHook(
  harness: HookedHarness,
  input: string,
  { env, openPantry }: Pick<Run, 'env' | 'openPantry'>,
): Promise<object | null> {
  const { home, userHome } = locateHome(env);
  const log = (error: unknown) =>
    logHookError(home, harness.id, error, Date.parse(env.PANTRY_SIGNALS_NOW ?? '') || Date.now());
  try {
    const event = harness.wire.decode(parsePayload(input), { env, userHome });
    const location = event && connectedLocation(event);
    if (!event || !location) return null;
    if (env[PROBE_VARIABLE]) return { probe: event.type, home: openPantry().home };
    const effects = 'action' in event ? effectsOf(event.action, event.cwd, { env, userHome }) : NO_EFFECTS;
    return harness.wire.encode(await answer({ harness, event, location, effects, env, openPantry, log }), event);
  } catch (error) {
    if (env[PROBE_VARIABLE]) return { error: messageOf(error) };
    log(error);
    return null;
  }
}
