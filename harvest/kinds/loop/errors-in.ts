import type { SessionLog } from '@/harvest/text/session-log';
import { groupBy } from '@/lib/base/collections';
import { activeMinutes } from '@/lib/history/episodes/episode';
import { headOf } from './errors-difference';
import { culpritOf, type Recovery, recoveryFrom } from './errors-fix';
import { type Signature, signatureOf, tellingLine } from './errors-signature';

/** A fix that takes more steps than this is a piece of work, and no longer something to pass on. */
const MAX_STEPS = 25;
/** How many of a session's sightings of one error are followed before giving up on it. */
const MAX_TRIES = 3;

/** One error in one session. */
export interface Trouble {
  /** Each command that failed with it, oldest first. */
  ids: string[];
  harness: string;
  at: number;
  /** The program that failed, and its subcommands. */
  command: string;
  signature: Signature;
  recovery: Recovery | null;
  /** From the failure to the command that passed. */
  minutes: number;
}

function troublesIn(log: SessionLog): Trouble[] {
  const errors = log.steps.map(({ failed, detail }) => (failed && detail && tellingLine(detail)) || '');
  const signatures = errors.map((error) => (error ? signatureOf(error) : null));
  const steps = log.steps.map((step, place) => ({ ...step, signature: signatures[place]?.key }));
  const failures = steps.flatMap((step, place) => {
    const [signature, error = ''] = [signatures[place], errors[place]];
    const culprit = signature && culpritOf(step.subject, error);
    return culprit ? { step, place, signature, error, command: /\bcd:/.test(error) ? 'cd' : headOf(culprit) } : [];
  });
  const isRunning = steps.at(-1)?.type === 'command' && steps.at(-1)?.failed === null;
  return [...groupBy(failures, ({ signature }) => signature.key).values()].flatMap((sightings) => {
    const tries = sightings.slice(0, MAX_TRIES).map((one) => ({
      ...one,
      recovery: recoveryFrom(one.step, one.error, steps.slice(one.place + 1, one.place + MAX_STEPS)),
    }));
    const told = tries.find(({ recovery }) => recovery) ?? tries[0];
    // A command that is still running may be the fix.
    if (!told || (!told.recovery && isRunning && steps.length - told.place <= MAX_STEPS)) return [];
    const { step, place, signature, command, recovery } = told;
    const minutes = activeMinutes(steps.slice(place, place + 1 + (recovery?.steps ?? 1)).map(({ at }) => at));
    const ids = sightings.map((one) => one.step.id);
    return { ids, harness: step.harness, at: step.at, command, signature, recovery, minutes };
  });
}

export const troublesAnalysis = { name: 'troubles', findIn: troublesIn };
