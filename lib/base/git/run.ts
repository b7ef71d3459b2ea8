import { PantryError, systemCode } from '../errors';
import type { Machine } from '../machine';
import { type ProcessOptions, runProcess } from '../process/run';
import { unattended } from './unattended';

/** Where git runs, and with whose environment. */
export interface Repo {
  cwd: string;
  env: Machine['env'];
}

export type GitOptions = Partial<Pick<ProcessOptions, 'input' | 'timeoutMs' | 'encoding' | 'signal'>>;

export interface GitResult {
  /** `null` if git was stopped at the time limit. */
  code: number | null;
  stdout: string;
  stderr: string;
}

const TIME_LIMIT_MS = 120_000;
/** Just under the longest string that Node can hold. */
const MAX_OUTPUT = 500_000_000;

/** Runs git with no shell, no optional locks and a time limit. It rejects only if git could not be started or read. */
export async function tryGit(
  { cwd, env }: Repo,
  args: readonly string[],
  options: GitOptions = {},
): Promise<GitResult> {
  const { timeoutMs = TIME_LIMIT_MS } = options;
  // With -C, a missing folder is not mistaken for a missing git.
  const { code, stdout, stderr, stopped, isCut } = await runProcess('git', ['-C', cwd, ...args], {
    ...options,
    env: { ...unattended(env), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' },
    timeoutMs,
    maxOutput: MAX_OUTPUT,
    // Such as a credential cache.
    keepsDaemons: true,
    // A worktree that is half removed is worse than either whole.
    outlivesUs: true,
  }).catch((error: unknown) => {
    if (systemCode(error) !== 'ENOENT') throw error;
    throw new PantryError('not-found', 'git was not found. Install it, or add it to PATH.');
  });
  if (stopped) return { code: null, stdout: '', stderr: `no answer in ${Math.ceil(timeoutMs / 1000)} seconds` };
  if (isCut) throw new PantryError('refused', `git failed in ${cwd}: its output is too large to read`);
  return { code, stdout, stderr };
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
