import type { Db } from '@/db/connection';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { clonesOf } from '@/lib/core/projects/clones';
import { recordedProjects, registerProject } from '@/lib/core/record/record';

/** Files what was logged for a clone, or for a checkout's old path, under the path that its repository goes by. */
export function followRepositories(pantry: Pantry, db: Db): void {
  const aliases = clonesOf(pantry).aliases();
  if (aliases.length === 0) return;
  db.$client
    .prepare('UPDATE signals SET project = alias.value FROM json_each(?) alias WHERE signals.project = alias.key')
    .run(JSON.stringify(Object.fromEntries(aliases)));
  // A record inside a checkout has moved with it, and is found only through its project.
  const recorded = new Set(recordedProjects(pantry));
  for (const [folder, project] of aliases) if (recorded.has(folder)) registerProject(pantry, project);
}
