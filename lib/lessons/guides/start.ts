import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { type Started, type StartInput, startTask } from '@/lib/tasks/start/start';
import { routeGuides } from './route';

/** Starts a task, with its route in the contract. */
export async function startGuidedTask(pantry: Pantry, location: Location, input: StartInput): Promise<Started> {
  const { guides, warnings } = await routeGuides(pantry, location, input);
  const started = await startTask(pantry, location, { ...input, guides });
  return { ...started, warnings: [...started.warnings, ...warnings] };
}
