// What the machine's running programs have open, so that nothing is deleted from under one.
import fs from 'node:fs';
import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { messageOf, orElse } from '@/lib/base/errors';
import { isDemo } from '@/lib/base/files/demo-guard';
import { isInside } from '@/lib/base/files/names';
import { endingOf, runProcess } from '@/lib/base/process/run';
import { keep, type Site } from './site';

interface Program {
  pid: number;
  parent: number;
  name: string;
  cwd: string;
  /** What it has open, has loaded, or was started with. */
  paths: string[];
}

export interface Running {
  programs: Program[];
  /** Those that neither started this run, as a shell or an agent does, nor are part of the product. */
  strangers: Program[];
  /** Why they could not be listed. */
  doubt: string | null;
}

const LSOF_TIME_MS = 30_000;

/** Its parts are empty for a process that has just ended, or is another account's. */
function readFromProc(pid: string): Program {
  const text = (name: string) => orElse('', () => fs.readFileSync(`/proc/${pid}/${name}`, 'utf8'));
  const link = (name: string) => orElse('', () => fs.readlinkSync(`/proc/${pid}/${name}`));
  const [, name = '', parent] = /\((.*)\) \S (\d+)/s.exec(text('stat')) ?? [];
  const cwd = link('cwd');
  const open = orElse([], () => fs.readdirSync(`/proc/${pid}/fd`));
  const args = text('cmdline').split('\0');
  const named = args.filter((arg) => arg.includes('/')).map((arg) => path.resolve(cwd || '/', arg));
  const paths = unique([...open.map((fd) => link(`fd/${fd}`)), ...(text('maps').match(/\/.*/g) ?? []), ...named]);
  // Node names its main thread, which hides the program's own name.
  return { pid: Number(pid), parent: Number(parent), name: path.basename(link('exe')) || name, cwd, paths };
}

export async function readFromLsof({ env }: Pick<Site, 'env'>): Promise<Program[]> {
  const options = { env, timeoutMs: LSOF_TIME_MS, maxOutput: Number.POSITIVE_INFINITY };
  const result = await runProcess('lsof', ['-nPw', '-FpRcfn'], options);
  // It exits with 1 when any one file could not be looked at.
  if (result.stopped || !result.stdout) throw new Error(`lsof: ${endingOf(result)}`);
  return result.stdout.split(/^(?=p\d+$)/m).map((block) => {
    const field = (start: string) => new RegExp(`^${start}(.*)`, 'm').exec(block)?.[1] ?? '';
    const paths = block.match(/(?<=^n)\/.*/gm) ?? [];
    return { pid: Number(field('p')), parent: Number(field('R')), name: field('c'), cwd: field('fcwd\nn'), paths };
  });
}

export async function readRunning(site: Site): Promise<Running> {
  if (isDemo(site.env)) return { programs: [], strangers: [], doubt: null };
  try {
    const pids = () => fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
    const all = process.platform === 'linux' ? pids().map(readFromProc) : await readFromLsof(site);
    const starters = new Set([process.pid]);
    for (const pid of starters) starters.add(all.find((each) => each.pid === pid)?.parent ?? pid);
    const programs = all.filter(
      ({ pid, parent, name }) => pid !== process.pid && !(parent === process.pid && name === 'git'),
    );
    const isProduct = (file: string) =>
      /\/pantry-signals(\.cjs)?$/.test(file) || file.startsWith(path.join(site.pantry.packageRoot, 'dist/'));
    const strangers = programs.filter(({ pid, paths }) => !starters.has(pid) && !paths.some(isProduct));
    return { programs, strangers, doubt: null };
  } catch (error) {
    return {
      programs: [],
      strangers: [],
      doubt: `Could not tell whether a running program uses it (${messageOf(error)}).`,
    };
  }
}

const shown = ({ name, pid }: Program) => `${name}, process ${pid}`;

export function requireUnused({ programs }: Running, folder: string): void {
  const isThere = (file: string) => file.startsWith(folder) && isInside(folder, file);
  const user = programs.find(({ cwd, paths }) => isThere(cwd) || paths.some(isThere));
  if (user) keep(`It is in use by a running program (${shown(user)}).`);
}

/** A server reads its build and its packages when it needs them, and has none of them open in between. */
export function mayBeUsed({ strangers, doubt }: Running, cache: string, runtime?: RegExp): string | null {
  const user = strangers.find(({ cwd, name }) => cwd === path.dirname(cache) && runtime?.test(name));
  return user ? `It may be in use by a program that is running beside it (${shown(user)}).` : doubt;
}
