import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openPantry } from '@/harvest/run/open-pantry';
import { iso } from '@/lib/base/time';
import type { ScriptedSession } from '@/lib/harness/store';
import { packageRoot, throwAwayEnvironment } from './environment';

export const bin = path.join(packageRoot, 'bin', 'pantry-signals.cjs');

interface RunOptions {
  cwd?: string;
  input?: string;
  env?: Record<string, string>;
}

/** A made-up machine: a home folder, real repositories, and the built program to run in them. */
export class Sandbox {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pantry-sandbox-')));
  readonly userHome = path.join(this.root, 'home');
  readonly home = path.join(this.userHome, '.pantry-signals');
  readonly env = throwAwayEnvironment(this.userHome);

  /** The Node and the launcher that commands run with. */
  program: [node: string, launcher: string] = [process.execPath, bin];

  constructor() {
    fs.mkdirSync(this.userHome);
  }

  /** The context for calling `lib` directly. It reads the config and the clock as they are now. */
  get pantry() {
    return openPantry(this.env);
  }

  setNow(time: number | string): void {
    this.env.PANTRY_SIGNALS_NOW = typeof time === 'number' ? iso(time) : time;
  }

  /** Writes a file, by absolute path or relative to the home folder. */
  write(file: string, content: string | Buffer): string {
    const target = path.resolve(this.userHome, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, content);
    return target;
  }

  configure(config: object): void {
    this.write(path.join(this.home, 'config.json'), JSON.stringify(config));
  }

  git(cwd: string, ...args: string[]): string {
    return execFileSync('git', args, { cwd, env: this.environment(), encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  /** A repository with one commit on `main`. */
  makeRepository(name: string, files: Record<string, string> = { 'README.md': `# ${name}\n` }): string {
    const folder = path.join(this.root, name);
    for (const [file, content] of Object.entries(files)) this.write(path.join(folder, file), content);
    this.git(folder, 'init', '--quiet', '--initial-branch=main');
    this.git(folder, 'add', '.');
    this.git(folder, 'commit', '--quiet', '--message=Start');
    return folder;
  }

  /** Writes a transcript as the harness would. */
  async writeSession(session: ScriptedSession, harnessId?: string): Promise<string> {
    const { pantry } = this;
    const harness = pantry.harnesses.find(({ id }) => harnessId === undefined || id === harnessId);
    const store = await harness?.store();
    const root = store?.roots(pantry)[0];
    if (!store || !root) throw new Error(`There is no store for ${harnessId}.`);
    return store.write(root, session);
  }

  run(args: string[], { cwd = this.userHome, input, env }: RunOptions = {}) {
    const options = { cwd, input, env: this.environment(env), maxBuffer: 2 ** 30 };
    const { status, stdout, stderr } = spawnSync(this.program[0], [this.program[1], ...args], {
      ...options,
      encoding: 'utf8',
    });
    return { status, stdout, stderr };
  }

  /** Runs a command with `--json`, and throws unless it succeeds. */
  json<T = unknown>(args: string[], options?: RunOptions): T {
    const { status, stdout, stderr } = this.run([...args, '--json'], options);
    if (status !== 0) throw new Error(`pantry-signals ${args.join(' ')} exited with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  start(args: string[], { cwd = this.userHome, env }: RunOptions = {}) {
    return spawn(this.program[0], [this.program[1], ...args], { cwd, env: this.environment(env) });
  }

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  private environment(more?: Record<string, string>): NodeJS.ProcessEnv {
    return { ...this.env, ...more } as NodeJS.ProcessEnv;
  }
}
