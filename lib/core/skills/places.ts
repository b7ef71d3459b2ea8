import path from 'node:path';
import type { Harness, Machine, Places } from '@/lib/harness/harness';

/** Where a harness looks in a project, or for `null` in the user's home, as absolute paths. */
export function placesOf(machine: Machine, harness: Harness, project: string | null): Places {
  if (project === null) return harness.userPlaces(machine);
  const inProject = (places: string[]) => places.map((place) => path.join(project, place));
  const { skills, commands, rules } = harness.projectPlaces;
  return { skills: inProject(skills), commands: inProject(commands), rules: inProject(rules) };
}
