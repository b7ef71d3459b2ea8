import fs from 'node:fs';
import path from 'node:path';
import type { Repo } from '@/lib/base/git/run';
import { DAY } from '@/lib/base/time';
import { Sandbox } from './sandbox';

type Files = Record<string, string | Buffer | null>;

const FIRST_FILES = { 'package.json': '{}\n', '.gitignore': 'node_modules\n.next\n.env\n' };

/** A real repository in a sandbox, with the moves that tests of branches and worktrees keep making. */
export class Repository implements Repo {
  readonly cwd: string;
  readonly remote: string;

  constructor(
    readonly sandbox = new Sandbox(),
    name = 'app',
  ) {
    this.cwd = sandbox.makeRepository(name, FIRST_FILES);
    this.remote = path.join(sandbox.root, `${name}.git`);
  }

  get env() {
    return this.sandbox.env;
  }

  git(...args: string[]): string {
    return this.sandbox.git(this.cwd, ...args);
  }

  /** Gives it a bare remote that has `main`. */
  publish(): this {
    this.git('init', '--quiet', '--bare', '--initial-branch=main', this.remote);
    this.git('remote', 'add', 'origin', this.remote);
    this.git('push', '--quiet', '--set-upstream', 'origin', 'main');
    return this;
  }

  /** `null` deletes a file. */
  write(files: Files, checkout = this.cwd): void {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) fs.rmSync(path.join(checkout, file));
      else this.sandbox.write(path.join(checkout, file), content);
    }
  }

  has(file: string): boolean {
    return fs.existsSync(path.resolve(this.cwd, file));
  }

  read(file: string): string {
    return fs.readFileSync(path.resolve(this.cwd, file), 'utf8');
  }

  commit(files: Files, checkout = this.cwd): string {
    this.write(files, checkout);
    this.sandbox.git(checkout, 'add', '--all');
    this.sandbox.git(checkout, 'commit', '--quiet', '--allow-empty', `--message=Change ${Object.keys(files)}`);
    return this.sandbox.git(checkout, 'rev-parse', 'HEAD');
  }

  /** Adds commits to a branch, which starts at `main` if it is new. Returns its tip. */
  branch(name: string, ...commits: Files[]): string {
    this.git('switch', '--quiet', ...(this.branches().includes(name) ? [name] : ['--create', name]));
    for (const files of commits) this.commit(files);
    this.git('switch', '--quiet', 'main');
    return this.git('rev-parse', `refs/heads/${name}`);
  }

  squash(name: string): void {
    this.git('merge', '--quiet', '--squash', name);
    this.git('commit', '--quiet', `--message=Squash ${name}`);
  }

  /** A branch with one commit, merged into `main`. Returns its tip. */
  merged(name: string): string {
    const tip = this.branch(name, { [`${this.branches().length}.txt`]: name });
    this.git('merge', '--quiet', '--no-ff', '--no-edit', `refs/heads/${name}`);
    return tip;
  }

  /** The worktree of a merged branch, made two days ago. */
  worktree(name: string, folder = path.join(this.sandbox.root, name)): string {
    if (!this.branches().includes(name)) this.merged(name);
    this.git('worktree', 'add', '--quiet', folder, name);
    const made = new Date(Date.now() - 2 * DAY);
    fs.utimesSync(path.join(folder, '.git'), made, made);
    return folder;
  }

  branches(of = this.cwd): string[] {
    return this.sandbox.git(of, 'for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads').split('\n');
  }
}
