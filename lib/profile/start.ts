import { messageOf } from '@/lib/base/errors';
import { shellWord } from '@/lib/base/shell/quote';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { NONE_APPLIES } from '@/lib/lessons/guides/route';
import { startGuidedTask } from '@/lib/lessons/guides/start';
import type { StartInput } from '@/lib/tasks/start/start';
import { readProfile } from './profile';

/** Starts a task, and says what to read and what could check it. A suggested check never enters the contract. */
export async function startBriefedTask(pantry: Pantry, location: Location, input: StartInput) {
  const started = await startGuidedTask(pantry, location, input);
  const { checks, guides = [] } = started.contract;
  const suggestedChecks: string[] = [];
  try {
    if (checks.length === 0)
      suggestedChecks.push(...(await readProfile(pantry, location)).commands.test.map(({ command }) => command));
  } catch (error) {
    started.warnings.push(`No check is suggested, since the profile could not be read: ${messageOf(error)}`);
  }
  const advice = [
    ...guides.flatMap((guide) => (guide.startsWith(NONE_APPLIES) ? [] : `Read first: ${guide}`)),
    ...suggestedChecks.map((check) => `The profile suggests: --check ${shellWord(check)}`),
  ];
  return { ...started, suggestedChecks, advice };
}
