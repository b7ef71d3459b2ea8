// Tells which checkouts hold one repository. The remote decides, so forks and a template's offspring stay apart
// though they share a first commit. The first commit finds a renamed checkout, and parts two users of one remote's name.
import fs from 'node:fs';
import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { stableId } from '@/lib/base/files/ids';
import { isLocalPath } from '@/lib/base/files/names';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import { gitSync } from '@/lib/base/git/sync';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type Clone, type Clones, clonesOf } from '@/lib/core/projects/clones';
import { readConnection } from '@/lib/core/projects/connection';
import { locateProject, realPath } from '@/lib/core/projects/locate';
import { remoteName } from '@/lib/core/projects/remote';

type Traits = Omit<Clone, 'project'>;

/** How many clones of clones are followed. */
const LOCAL_HOPS = 3;

const shareRoot = (a: Traits, b: Traits) => a.roots.some((root) => b.roots.includes(root));
const areUnrelated = (a: Traits, b: Traits) => a.roots.length > 0 && b.roots.length > 0 && !shareRoot(a, b);

/** A folder that a rename or removal left behind may well exist, without its repository. */
export const holdsClone = (folder: string) => ['.git', 'HEAD'].some((name) => fs.existsSync(path.join(folder, name)));

export class Repositories {
  readonly clones: Clones;
  /** The paths that stood for a repository before this harvest. */
  private readonly incumbents: Set<string>;

  constructor(private readonly pantry: Pantry) {
    this.clones = clonesOf(pantry);
    this.incumbents = new Set(this.clones.all().map(([, { project }]) => project));
  }

  /** Takes in a main checkout that exists. Git is asked only when its config has changed. */
  meet(folder: string, gitDir: string): void {
    const [gitStats, configStats] = [gitDir, path.join(gitDir, 'config')].map((file) => statIfExists(file));
    if (!gitStats || !configStats) return;
    const [inode, stamp] = [`${gitStats.ino}:${gitStats.birthtimeMs}`, stampOf(configStats)];
    const known = this.clones.get(folder);
    const isShallow = fs.existsSync(path.join(gitDir, 'shallow'));
    const hasRoots = known?.inode === inode && (isShallow || known.roots.length > 0);
    if (hasRoots && known.stamp === stamp) return;

    const remote = this.remoteOf(folder);
    if (remote === undefined) return;
    const firstCommits = () => this.git(folder, 'rev-list', '--max-parents=0', '--branches', '--remotes') ?? [];
    const roots = hasRoots ? known.roots : isShallow ? [] : firstCommits();
    this.enter(folder, { remote: remote && stableId(remote), roots, inode, stamp });
  }

  /** Takes in a folder that is gone, by the remote that a session's records name. */
  meetTrace(folder: string, url: string): void {
    if (!this.clones.get(folder)) this.enter(folder, { remote: stableId(remoteName(url, folder)), roots: [] });
  }

  /** Takes in a path that a known checkout had before. */
  meetOldPath(folder: string, checkout: string): void {
    const clone = this.clones.get(checkout);
    if (clone) this.clones.set(folder, { project: clone.project, remote: clone.remote, roots: clone.roots });
  }

  /** Whether this harvest is the first to meet the repository that goes by this checkout. */
  isNew(folder: string): boolean {
    return !this.incumbents.has(folder) && this.clones.get(folder) !== undefined && holdsClone(folder);
  }

  /**
   * Settles the path that each repository goes by: a clone where `init` was run, else the path that it had, else the
   * clone last used. It holds the record, so it does not follow the owner from clone to clone.
   */
  elect(lastUsed: ReadonlyMap<string, number>): void {
    for (const project of unique(this.clones.aliases().map(([, project]) => project))) {
      const rank = (folder: string) =>
        Number(holdsClone(folder)) * 4 + Number(isConnected(folder)) * 2 + Number(this.incumbents.has(folder));
      const members = this.clones.of(project);
      const [best = project] = members.toSorted(
        (a, b) => rank(b) - rank(a) || (lastUsed.get(b) ?? 0) - (lastUsed.get(a) ?? 0),
      );
      this.point(members, best);
    }
  }

  private enter(folder: string, traits: Traits): void {
    const known = this.clones.get(folder);
    if (known && known.remote === traits.remote && !areUnrelated(known, traits)) {
      this.clones.set(folder, { ...traits, project: known.project });
      return;
    }
    const others = this.clones.of(folder).filter((other) => other !== folder);
    // A repository that moved to another remote takes its past along. One of several clones that did so leaves them.
    const hasMoved = known !== undefined && !areUnrelated(known, traits) && !others.some(holdsClone);
    if (!hasMoved && known?.project === folder) this.point(others, others.find(holdsClone) ?? others[0] ?? folder);
    const following = hasMoved ? others : [];
    const project = this.relativeOf(folder, traits) ?? folder;
    this.clones.set(folder, { ...traits, project });
    this.point(following, project);
  }

  /** The project of another clone of the same repository. */
  private relativeOf(folder: string, traits: Traits): string | undefined {
    const others = this.clones.all().filter(([other, clone]) => other !== folder && !areUnrelated(clone, traits));
    // A checkout that has no remote is known to its clones by its path.
    const remoteOf = (one: string, { remote }: Traits) => remote ?? stableId(one);
    const sameRemote = others.filter(([other, clone]) => remoteOf(other, clone) === remoteOf(folder, traits));
    // A clone with no known first commit must not bridge two that are unrelated.
    const fitting = sameRemote.find(([other]) =>
      this.clones.of(other).every((one) => one === folder || !areUnrelated(this.clones.get(one) ?? traits, traits)),
    );
    if (fitting) return fitting[1].project;

    const gone = others.filter(([other, clone]) => shareRoot(clone, traits) && !this.clones.of(other).some(holdsClone));
    const renamed = gone.find(([, { inode }]) => inode === traits.inode);
    if (renamed) return renamed[1].project;
    // Moved to another disk. With no remote, only a first commit that no other repository has can tell.
    const kin = unique(others.filter(([, clone]) => shareRoot(clone, traits)).map(([, { project }]) => project));
    const isUnpublished = gone.every(([, { remote }]) => remote === null) && traits.remote === null;
    return kin.length === 1 && isUnpublished ? gone[0]?.[1].project : undefined;
  }

  private point(folders: readonly string[], project: string): void {
    for (const folder of folders) {
      const clone = this.clones.get(folder);
      if (clone && clone.project !== project) this.clones.set(folder, { ...clone, project });
    }
  }

  /** `null` if it has none, `undefined` if git cannot tell. A clone of another checkout has that one's. */
  private remoteOf(folder: string, hops = LOCAL_HOPS): string | null | undefined {
    // Git fills in `insteadOf` shorthands here.
    const remotes = this.git(folder, 'remote', '--verbose')?.map((line) => line.split(/\t| \((?:fetch|push)\)/));
    if (!remotes) return undefined;
    const [, url] = remotes.find(([name]) => name === 'origin') ?? remotes.find(([, url]) => url) ?? [];
    if (!url) return null;
    const name = remoteName(url, folder);
    if (!isLocalPath(name)) return name;
    const source = realPath(name);
    return (hops > 0 && fs.existsSync(path.join(source, '.git')) && this.remoteOf(source, hops - 1)) || source;
  }

  private git(cwd: string, ...args: string[]): string[] | undefined {
    return gitSync({ cwd, env: this.pantry.env }, args)?.split('\n').filter(Boolean);
  }
}

function isConnected(folder: string): boolean {
  try {
    return holdsClone(folder) && readConnection(locateProject(folder)) !== null;
  } catch {
    return false; // Whatever reads its record reports that.
  }
}
