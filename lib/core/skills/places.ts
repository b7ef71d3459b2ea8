import path from 'node:path';
import type { Harness, Machine, Places, Scope } from '@/lib/harness/harness';
import { disk } from './disk';

export function scopeOf({ env, userHome }: Machine, project: string | null): Scope {
  return { env, userHome, project, disk };
}

/** Where a harness looks in a project, or for `null` in the user's home, as absolute paths. */
export function placesOf(machine: Machine, harness: Harness, project: string | null): Places {
  if (project === null) return harness.userPlaces(machine);
  const inProject = (places: string[]) => places.map((place) => path.join(project, place));
  const { skills, commands } = harness.projectPlaces;
  return { skills: inProject(skills), commands: inProject(commands) };
}
