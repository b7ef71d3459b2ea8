// A thread names its remote and commit, but not its main checkout. Once its folder is gone, they are all that can tell.
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import { uniqueBy } from '@/lib/base/collections';
import { isRecord } from '@/lib/base/files/schema';
import { listFolder, readText } from '@/lib/base/files/text';
import { locateProject } from '@/lib/core/projects/locate';
import { remoteName } from '@/lib/core/projects/remote';
import type { Machine } from '@/lib/harness/harness';
import type { SessionFacts } from '@/lib/harness/store';
import { codexHome } from './home';

/** The desktop app makes `worktrees/<id>/<the repository's name>`. */
const APP_WORKTREE = /^.+[\\/]worktrees[\\/][\da-f]{4,8}[\\/][^\\/]+/;
const ORIGIN = /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(.+)/m;

interface GitTrace {
  repository_url?: string;
  commit_hash?: string;
}

interface Repository {
  project: string;
  gitDir: string;
}

/** What is out of reach only leaves the folder a project by its path. */
function attempt<T>(find: () => T[]): T[] {
  try {
    return find();
  } catch {
    return [];
  }
}

function repositoryAt(folder: string): Repository[] {
  return attempt(() => {
    const { project, gitDir } = locateProject(folder);
    return gitDir && fs.existsSync(path.join(folder, '.git')) ? [{ project, gitDir }] : [];
  });
}

function trustedRepositories(machine: Machine): Repository[] {
  return attempt(() => {
    const { projects } = parse(readText(path.join(codexHome(machine), 'config.toml')) ?? '');
    return Object.keys(isRecord(projects) ? projects : {}).flatMap(repositoryAt);
  });
}

/** The highest folder on the way to `cwd` that no longer exists. */
function firstMissing(cwd: string): string {
  const above = path.dirname(cwd);
  return above === cwd || fs.existsSync(above) ? cwd : firstMissing(above);
}

class WorktreeFinder {
  private readonly texts = new Map<string, string>();
  private readonly neighbours = new Map<string, Repository[]>();
  private trusted: Repository[] | undefined;

  constructor(private readonly machine: Machine) {}

  /** The one repository, among those that Codex trusts and those beside a vanished `cwd`, that the thread ran in. */
  find(cwd: string | undefined, git: GitTrace = {}): SessionFacts['worktree'] {
    if (cwd === undefined || !path.isAbsolute(cwd) || fs.existsSync(cwd)) return undefined;
    const ofApp = APP_WORKTREE.exec(cwd)?.[0];
    const checkout = ofApp ?? firstMissing(cwd);
    if (!ofApp && this.isInRepository(checkout)) return undefined;

    this.trusted ??= trustedRepositories(this.machine);
    const known = uniqueBy([...this.trusted, ...this.beside(checkout)], ({ project }) => project);
    const proven = known.filter((repository) => this.fits(repository, git));
    const isNamesake = ({ project }: Repository) => path.basename(project) === path.basename(checkout);
    const candidates = proven.length === 0 && ofApp && !git.repository_url ? known.filter(isNamesake) : proven;
    const [only, another] = candidates.length > 1 ? candidates.filter(isNamesake) : candidates;
    return only && !another ? { checkout, project: only.project } : undefined;
  }

  /** Dotfiles under git do not count. */
  private isInRepository(folder: string): boolean {
    const above = attempt(() => [locateProject(folder)]);
    return above.some(({ gitDir, checkout }) => gitDir !== null && checkout !== this.machine.userHome);
  }

  private beside(checkout: string): Repository[] {
    const { dir, base } = path.parse(checkout);
    // On macOS, looking into every folder of the home would set off permission dialogs.
    const isHome = dir === this.machine.userHome;
    const key = isHome ? checkout : dir;
    const search = () =>
      listFolder(dir)
        .filter((name) => !isHome || base.startsWith(name))
        .flatMap((name) => repositoryAt(path.join(dir, name)));
    const found = this.neighbours.get(key) ?? attempt(search);
    this.neighbours.set(key, found);
    return found;
  }

  private fits({ project, gitDir }: Repository, { repository_url: url, commit_hash: commit }: GitTrace): boolean {
    if (url) {
      // A fork also has the remote that it was made from, as `upstream`.
      const origin = ORIGIN.exec(this.text(path.join(gitDir, 'config')))?.[1];
      return origin !== undefined && remoteName(origin, project) === remoteName(url, project);
    }
    return commit ? this.text(path.join(gitDir, 'logs', 'HEAD')).includes(` ${commit} `) : false;
  }

  private text(file: string): string {
    const text = this.texts.get(file) ?? attempt(() => [readText(file)])[0] ?? '';
    this.texts.set(file, text);
    return text;
  }
}

const finders = new WeakMap<Machine, WorktreeFinder>();

/** One for all the files of a harvest, since many threads ask about the same repositories. */
export function worktreeFinder(machine: Machine): WorktreeFinder {
  const finder = finders.get(machine) ?? new WorktreeFinder(machine);
  finders.set(machine, finder);
  return finder;
}
