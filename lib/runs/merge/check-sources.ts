// What a check is made of besides its own line: the files that it runs, and the package scripts that it calls.
import path from 'node:path';
import { isRecord, parseRecord } from '@/lib/base/files/schema';
import { plainText } from '@/lib/base/files/text';
import { parseShell, type Script } from '@/lib/base/shell/parse';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Run } from '../state/run';
import { fileAt } from './worktree';

const PREFIX = /^(\w+=.*|env|time|timeout|\d+[smh]?|exec|if|then|else|do|!|npx|bunx|uv|poetry|bundle|run|-.*)$/;
const INTERPRETER = /^((ba|z|da)?sh|source|\.|node|tsx|deno|bun|python[\d.]*|ruby|perl|php|pwsh)$/;
/** Every file that these are given is a test. */
const TEST_RUNNER = /^(pytest|vitest|jest|mocha|bats|rspec|phpunit|playwright|--test)$/;
const ONLY_PARSES = /^(--check|-c|-n|-l|py_compile)$/;
const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const SHELL = /^(ba|z|da)?sh$/;
/** By which make or a package manager is sent to another folder. */
const FOLDER_FLAG = /(?:^| )(?:-C|--prefix|--dir|--cwd|--directory)[ =](\S+)/;
const RECIPES: Record<string, string[]> = { make: ['Makefile', 'makefile'], just: ['justfile', 'Justfile'] };

function filesRunBy(program: string, args: string[]): string[] {
  const operands = args.filter((word) => !PREFIX.test(word));
  if ([path.posix.basename(program), ...args].some((word) => TEST_RUNNER.test(word))) return operands;
  if (!INTERPRETER.test(path.posix.basename(program)))
    return program.includes('/') ? [program] : (RECIPES[program] ?? []);
  return ONLY_PARSES.test(args[0] ?? '') ? [] : operands.slice(0, 1);
}

/** `scripts` holds the text of each package script, by its manifest and name. */
export async function checkSources(pantry: Pantry, run: Run, checks: readonly string[], commit: string) {
  const files = new Set<string>();
  const scripts = new Map<string, { file: string; text: string }>();

  const followScripts = async (names: string[], folder: string) => {
    const file = path.posix.join(folder, 'package.json');
    const defined = parseRecord(plainText((await fileAt(pantry, run, commit, file)) ?? ''))?.scripts;
    for (const name of names) {
      if (!isRecord(defined) || typeof defined[name] !== 'string' || scripts.has(`${file} ${name}`)) continue;
      // What runs before and after it is part of it, so adding either changes it.
      const parts = [`pre${name}`, name, `post${name}`].map((part) => String(defined[part] ?? ''));
      const text = parts.join('\n');
      scripts.set(`${file} ${name}`, { file, text });
      for (const part of parts) await follow(parseShell(part), folder);
    }
  };
  const follow = async (script: Script, start: string): Promise<void> => {
    let folder = start;
    for (const { words, subshell = [], substitutions } of script.flatMap(({ commands }) => commands)) {
      for (const inner of [subshell, ...substitutions]) await follow(inner, folder);
      const [program = '', ...args] = words.slice(words.findIndex((word) => !PREFIX.test(word)));
      if (program === 'cd') folder = path.posix.join(folder, args[0] ?? '');
      if (SHELL.test(path.posix.basename(program)) && /^-\w*c$/.test(args[0] ?? ''))
        await follow(parseShell(args[1] ?? ''), folder);
      const isSent = program === 'make' || PACKAGE_MANAGER.test(program);
      const place = path.posix.join(folder, (isSent && FOLDER_FLAG.exec(args.join(' '))?.[1]) || '');
      if (PACKAGE_MANAGER.test(program)) await followScripts(args, place);
      for (const file of filesRunBy(program, args)) files.add(path.posix.join(place, file));
    }
  };
  for (const check of checks) await follow(parseShell(check), '.');
  return { files: [...files], scripts };
}

/** Those of the changed files whose change alters what a check does. A file that is new alters nothing. */
export async function changedChecks(pantry: Pantry, run: Run, checks: string[], commit: string, changed: string[]) {
  const before = await checkSources(pantry, run, checks, run.base.commit);
  const after = await checkSources(pantry, run, checks, commit);
  const altered = new Set<string>();
  for (const file of before.files.filter((one) => changed.includes(one)))
    if ((await fileAt(pantry, run, run.base.commit, file)) !== null) altered.add(file);
  for (const [name, { file, text }] of before.scripts) if (after.scripts.get(name)?.text !== text) altered.add(file);
  return [...altered];
}
