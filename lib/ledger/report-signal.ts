import { isMarked } from '../config/config';
import type { Pantry } from '../pantry/pantry';
import { maskNames } from '../privacy/names';
import { redactThoroughly } from '../privacy/redact-thoroughly';
import type { Location } from '../projects/locate';
import { cleanPattern, logSignal, type SignalInput } from './log-signal';

/** What a private project's signals say in place of their pattern. */
export const PRIVATE_PATTERN = '(private)';

/** Logs a signal in someone's own words, which get all the redaction that a hook's fixed texts can do without. */
export async function reportSignal(pantry: Pantry, location: Location, input: SignalInput) {
  const words = maskNames(await redactThoroughly(pantry, cleanPattern(pantry, location, input.pattern)));
  const pattern = isMarked(pantry, location.project, 'private') ? PRIVATE_PATTERN : words;
  return logSignal(pantry, location, { ...input, pattern });
}
