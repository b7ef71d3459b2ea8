// Finds the project of a session's folder, also after a worktree or subfolder is gone.
import fs from 'node:fs';
import path from 'node:path';
import type { Db } from '@/db/connection';
import { checkouts } from '@/db/schema';
import { configuredFolders } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { type Location, worktreesOf } from '@/lib/core/projects/locate';
import type { SessionFacts } from '@/lib/harness/store';
import { readForgotten } from '@/lib/history/sessions/forgotten';

export interface Place {
  project: string;
  /** `null` when the folder is gone and nothing says where it belonged: `project` is then the folder itself. */
  checkout: string | null;
}

function tryLocate(folder: string): Location | null {
  try {
    return locateWorkplace(folder);
  } catch {
    return null; // Out of reach, or no usable path: it is a project by its path.
  }
}

export class Places {
  /** The project of each checkout ever seen. */
  private readonly projects: Map<string, string>;
  private readonly unsaved = new Map<string, string>();
  private readonly locations = new Map<string, Location | null>();
  private readonly surveyed = new Set<string>();

  constructor(
    private readonly pantry: Pantry,
    private readonly db: Db,
  ) {
    const rows = db.select().from(checkouts).all();
    this.projects = new Map(rows.map(({ path, project }) => [path, project]));
    // The worktrees of an excluded or forgotten project must be known before their first session is met.
    const named = configuredFolders(pantry);
    const forgotten = readForgotten(pantry).flatMap(({ project }) => project ?? []);
    for (const project of new Set([...this.projects.values(), ...named, ...forgotten])) this.locate(project);
  }

  find(cwd: string, worktree?: SessionFacts['worktree']): Place {
    // A store synced from another system has paths that mean nothing here.
    if (!path.isAbsolute(cwd)) return worktree ?? { project: cwd, checkout: null };
    const location = this.locate(cwd);
    if (location && fs.existsSync(cwd)) return { project: location.project, checkout: location.checkout };
    if (worktree) return { project: this.find(worktree.project).project, checkout: worktree.checkout };
    for (let folder = path.resolve(cwd); folder !== path.dirname(folder); folder = path.dirname(folder)) {
      // Dotfiles under git do not make every deleted folder of the home part of that repository.
      if (folder === this.pantry.userHome) break;
      const project = this.projects.get(folder);
      if (project) return { project, checkout: folder };
    }
    return { project: path.resolve(cwd), checkout: null };
  }

  save(): void {
    for (const [folder, project] of this.unsaved) {
      this.db
        .insert(checkouts)
        .values({ path: folder, project })
        .onConflictDoUpdate({ target: checkouts.path, set: { project } })
        .run();
    }
    this.unsaved.clear();
  }

  /** Locates a folder, and remembers every checkout of its repository. */
  private locate(folder: string): Location | null {
    const known = this.locations.get(folder);
    if (known !== undefined) return known;
    const location = tryLocate(folder);
    this.locations.set(folder, location);
    if (!location?.gitDir) return location;
    const others = this.surveyed.has(location.project) ? [] : [location.project, ...worktreesOf(location)];
    this.surveyed.add(location.project);
    for (const checkout of [location.checkout, ...others]) {
      if (this.projects.get(checkout) === location.project) continue;
      this.projects.set(checkout, location.project);
      this.unsaved.set(checkout, location.project);
    }
    return location;
  }
}
