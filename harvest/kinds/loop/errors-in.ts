import type { AgentEvent, SessionLog } from '@/harvest/text/session-log';
import { groupBy } from '@/lib/base/collections';
import { isLookingAround, stepsOf } from '@/lib/base/shell/steps';
import { type Recovery, recoveryFrom, type Step } from './errors-fix';
import { type Signature, signatureOf, tellingLine } from './errors-signature';

/** A fix that takes more steps than this is a piece of work, and no longer something to pass on. */
const MAX_STEPS = 25;
/** How many of a session's sightings of one error are followed before giving up on it. */
const MAX_TRIES = 3;

export interface Ending extends Recovery {
  /** The session's first sighting of the error, so that its signal stays the same as the transcript grows. */
  id: string;
  harness: string;
  at: number;
  command: string;
  signature: Signature;
}

/** Each error that a session got past. */
function endingsIn(log: SessionLog): Ending[] {
  const failures: { step: AgentEvent; place: number; signature: Signature }[] = [];
  const steps = log.steps.map((step, place): Step => {
    const { type, subject, failed, detail } = step;
    const signature = failed && detail ? signatureOf(tellingLine(detail) ?? '') : null;
    if (signature) failures.push({ step, place, signature });
    return { type, subject, failed, signature: signature?.key };
  });
  return [...groupBy(failures, ({ signature }) => signature.key).values()].flatMap((sightings) => {
    for (const { step, place, signature } of sightings.slice(0, MAX_TRIES)) {
      const [failing, ...after] = steps.slice(place, place + MAX_STEPS);
      const recovery = failing && !stepsOf(step.subject).every(isLookingAround) && recoveryFrom(failing, after);
      const { id } = sightings[0]?.step ?? step;
      if (recovery) return { id, harness: step.harness, at: step.at, command: step.subject, signature, ...recovery };
    }
    return [];
  });
}

export const errorEndingsAnalysis = { name: 'errorEndings', findIn: endingsIn };
