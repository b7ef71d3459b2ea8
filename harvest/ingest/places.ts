// Finds the project of a session's folder, also after a worktree or subfolder is gone.
import fs from 'node:fs';
import path from 'node:path';
import type { Db } from '@/db/connection';
import { checkouts } from '@/db/schema';
import { unique } from '@/lib/base/collections';
import { isLocalPath } from '@/lib/base/files/names';
import { once } from '@/lib/base/remember';
import { configuredFolders } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { type Location, worktreesOf } from '@/lib/core/projects/locate';
import type { SessionFacts } from '@/lib/harness/store';
import { readForgotten } from '@/lib/history/sessions/forgotten';
import { markedClones } from './marked-clones';
import { holdsClone, Repositories } from './repositories';

/** Where people keep checkouts. On macOS, a look into Documents or Desktop would set off a permission dialog. */
const USUAL_FOLDERS = ['', 'code', 'dev', 'Developer', 'git', 'projects', 'Projects', 'repos', 'src', 'work'];
/** Apps make `<their folder>/workspaces/<the repository's name>/<a name of their own>`. It is matched below the home. */
const APP_WORKSPACE = /^(?:.+[\\/](?:workspaces|worktrees)|\.[\w-]*worktrees)[\\/]([^\\/]+)[\\/][^\\/]+/;

export interface Place {
  /** The clone. `Repositories` knows the path that its repository goes by. */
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
  readonly repositories: Repositories;
  /** The project of each checkout ever seen. */
  private readonly projects: Map<string, string>;
  private readonly unsaved = new Map<string, string>();
  private readonly locations = new Map<string, Location | null>();
  private readonly surveyed = new Set<string>();
  private readonly marked = once(() => markedClones(this.pantry));

  constructor(
    private readonly pantry: Pantry,
    private readonly db: Db,
  ) {
    this.repositories = new Repositories(pantry);
    const rows = db.select().from(checkouts).all();
    this.projects = new Map(rows.map(({ path, project }) => [path, project]));
    // The worktrees of an excluded or forgotten project must be known before their first session is met.
    const named = configuredFolders(pantry);
    const forgotten = readForgotten(pantry).flatMap(({ project }) => project ?? []);
    for (const project of new Set([...this.projects.values(), ...named, ...forgotten])) this.locate(project);
  }

  find(cwd: string, { worktree, remote }: Pick<SessionFacts, 'worktree' | 'remote'> = {}): Place {
    // A store synced from another system has paths that mean nothing here.
    if (!isLocalPath(cwd)) return worktree ?? { project: cwd, checkout: null };
    const location = this.locate(cwd);
    if (location && fs.existsSync(cwd)) return { project: location.project, checkout: location.checkout };
    if (worktree) return { project: this.find(worktree.project).project, checkout: worktree.checkout };
    for (let folder = path.resolve(cwd); folder !== path.dirname(folder); folder = path.dirname(folder)) {
      // Dotfiles under git do not make every deleted folder of the home part of that repository.
      if (folder === this.pantry.userHome) break;
      const project = this.projects.get(folder);
      if (project) return { project, checkout: folder };
    }
    const isKnownByRemote = remote !== undefined || this.repositories.clones.get(path.resolve(cwd)) !== undefined;
    const ofApp = isKnownByRemote || fs.existsSync(cwd) ? undefined : this.workspaceOf(cwd);
    return ofApp ?? { project: path.resolve(cwd), checkout: null };
  }

  /** Notes the remote that a session had in a project that is gone, and looks for a clone of it. */
  trace(project: string, remote: string): void {
    if (!isLocalPath(project) || fs.existsSync(project)) return;
    this.lookFor(path.basename(remote.trim().replace(/(?:\.git)?\/*$/, '')));
    this.lookFor(path.basename(project));
    this.repositories.meetTrace(project, remote);
  }

  cloneOf(checkout: string): string | undefined {
    return this.projects.get(checkout);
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
    this.repositories.clones.save();
  }

  /** The owner may have a clone in which no session ever ran. */
  private lookFor(name: string): void {
    const usual = USUAL_FOLDERS.map((folder) => path.join(this.pantry.userHome, folder, name));
    const marked = this.marked().filter((folder) => path.basename(folder) === name);
    for (const folder of [...usual, ...marked])
      if (!this.locations.has(folder) && holdsClone(folder)) this.locate(folder);
  }

  /** A deleted workspace goes with those beside it, else with the one repository that has the name in its path. */
  private workspaceOf(cwd: string): Place | undefined {
    const { userHome } = this.pantry;
    const [below, name] = APP_WORKSPACE.exec(path.relative(userHome, cwd)) ?? [];
    if (!below || !name) return undefined;
    const checkout = path.resolve(userHome, below);
    this.lookFor(name);
    const known = [...this.projects];
    const beside = known.filter(([other]) => path.dirname(other) === path.dirname(checkout));
    const found = beside.length > 0 ? beside : known.filter(([, clone]) => path.basename(clone) === name);
    const [project, another] = unique(found.map(([, clone]) => this.repositories.clones.projectOf(clone)));
    return project && !another ? { project, checkout } : undefined;
  }

  /** Locates a folder, and remembers every checkout of its repository. */
  private locate(folder: string): Location | null {
    const known = this.locations.get(folder);
    if (known !== undefined) return known;
    const location = tryLocate(folder);
    this.locations.set(folder, location);
    if (!location?.gitDir) return location;
    const isNew = !this.surveyed.has(location.project);
    const others = isNew ? [location.project, ...worktreesOf(location)] : [];
    if (isNew) this.repositories.meet(location.project, location.gitDir);
    this.surveyed.add(location.project);
    for (const checkout of [location.checkout, ...others]) {
      if (this.projects.get(checkout) === location.project) continue;
      this.projects.set(checkout, location.project);
      this.unsaved.set(checkout, location.project);
    }
    return location;
  }
}
