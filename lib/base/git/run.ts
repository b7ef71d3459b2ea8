import { type ChildProcess, spawn } from 'node:child_process';
import { PantryError, systemCode } from '../errors';
import type { Machine } from '../machine';

/** Where git runs, and with whose environment. */
export interface Repo {
  cwd: string;
  env: Machine['env'];
}

export interface GitOptions {
  input?: string;
  timeoutMs?: number;
  /** `latin1` keeps every byte apart, for comparing contents that may not be UTF-8. */
  encoding?: 'utf8' | 'latin1';
}

export interface GitResult {
  /** `null` if git was stopped at the time limit. */
  code: number | null;
  stdout: string;
  stderr: string;
}

const TIME_LIMIT_MS = 120_000;
const DETACHED = process.platform !== 'win32';

/** Set inside git's own hooks, where they would point a command at another repository than the one in `cwd`. */
const REDIRECTS = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|DIFF_OPTS)$/;

/** An environment in which git, and whatever calls git, never asks for a password. */
export function unattended(env: Machine['env']): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !REDIRECTS.test(name))),
    GIT_TERMINAL_PROMPT: '0',
    // An empty value also turns off core.askPass and SSH_ASKPASS.
    GIT_ASKPASS: '',
    SSH_ASKPASS_REQUIRE: 'never',
    GCM_INTERACTIVE: 'never',
  } as Machine['env'] as NodeJS.ProcessEnv;
}

/** Ends a detached child together with what it started, such as ssh. */
export function stopGroup(child: ChildProcess): void {
  try {
    if (DETACHED && child.pid) process.kill(-child.pid);
    else child.kill();
  } catch {
    // It ended by itself in the meantime.
  }
}

/** Runs git with no shell, no optional locks and a time limit. It rejects only if git could not be started. */
export function tryGit({ cwd, env }: Repo, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, timeoutMs = TIME_LIMIT_MS, encoding = 'utf8' } = options;
  return new Promise((resolve, reject) => {
    // Detached, it has no terminal for ssh to ask on. With -C, a missing folder is not mistaken for a missing git.
    const child = spawn('git', ['-C', cwd, ...args], {
      env: { ...unattended(env), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' },
      detached: DETACHED,
      windowsHide: true,
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    const timer = setTimeout(() => {
      stopGroup(child);
      for (const stream of child.stdio) stream?.destroy();
      resolve({ code: null, stdout: '', stderr: `no answer in ${Math.ceil(timeoutMs / 1000)} seconds` });
    }, timeoutMs);

    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.on('error', (error) => {
      clearTimeout(timer);
      const isMissing = systemCode(error) === 'ENOENT';
      reject(isMissing ? new PantryError('not-found', 'git was not found. Install it, or add it to PATH.') : error);
    });
    child.on('close', (code) => {
      clearTimeout(timer);
      try {
        resolve({ code, stdout: Buffer.concat(stdout).toString(encoding), stderr: Buffer.concat(stderr).toString() });
      } catch (tooLong) {
        reject(tooLong);
      }
    });
    // Git may exit before it has read its input. The exit code tells why.
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Git's own words for a failure, on one line and without any password that a URL holds. */
export function complaintOf({ code, stderr }: GitResult): string {
  const lines = stderr.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('hint:'));
  const words = lines.slice(0, 3).map((line) => line.replace(/^(fatal|error): /, '').trim());
  return words.join(' ').replace(/(?<=:\/\/)[^/\s]+@/g, '') || `exit code ${code}`;
}

/** The output of a command that has to succeed. */
export async function git(repo: Repo, args: readonly string[], options?: GitOptions): Promise<string> {
  const result = await tryGit(repo, args, options);
  if (result.code === 0) return result.stdout;
  throw new PantryError('refused', `git failed in ${repo.cwd}: ${complaintOf(result)}`);
}

/** The answer to a question that git says "no" or "none" to with exit code 1: then `null`. */
export async function askGit(repo: Repo, args: readonly string[]): Promise<string | null> {
  const result = await tryGit(repo, args);
  if (result.code === 0) return result.stdout.trim();
  if (result.code === 1) return null;
  throw new PantryError('refused', `git failed in ${repo.cwd}: ${complaintOf(result)}`);
}

/** The entries of an output that ends each with a newline, or with NUL after `-z`. */
export function entriesOf(output: string, separator: '\n' | '\0' = '\n'): string[] {
  return output.split(separator).filter((entry) => entry !== '');
}
