// Lists 200 branches, beside the usual shell recipe for squash merges: merge-base, commit-tree and cherry for each.
// Run with `npx tsx bench/tidy.ts [branches] [other commits on main]`, after `npm run build`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Repository } from '@/e2e/support/repository';
import type { TidyReport } from '@/lib/tidy/report';

const [BRANCHES = 200, OTHER_COMMITS = 2000] = process.argv.slice(2).map(Number);
const FATES = ['merged', 'squashed', 'rebased', 'continued', 'open'] as const;
const RUNS = 3;

/** A fast-import stream. Main edits the top of each branch's file before the merge, so no blob simply matches. */
function history(start: string): string {
  const stream: string[] = [];
  let main = start;
  const commit = (ref: string, parents: string[], files: Record<string, string>) => {
    const mark = `:${stream.length + 1}`;
    const links = parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} ${parent}\n`);
    const edits = Object.entries(files).map(([file, text]) => `M 644 inline ${file}\ndata ${text.length}\n${text}\n`);
    const committer = `committer Owner <owner@example.com> ${1_700_000_000 + stream.length} +0000\n`;
    stream.push([`commit refs/heads/${ref}\nmark ${mark}\n`, committer, 'data 1\n.\n', ...links, ...edits].join(''));
    return mark;
  };
  const onMain = (files: Record<string, string>, ...merged: string[]) => {
    main = commit('main', [main, ...merged], files);
  };

  for (let n = 0; n < BRANCHES; n++) {
    const fate = FATES[n % FATES.length];
    const name = `${fate}-${n}`;
    const file = (top: string, end: string) => ({ [`src/${n}.ts`]: `${top}\n${'// body\n'.repeat(50)}${end}` });
    onMain(file('old', ''));
    const tip = commit(name, [commit(name, [main], file('old', 'one\n'))], file('old', 'one\ntwo\n'));
    for (let i = 0; i < OTHER_COMMITS / BRANCHES; i++) onMain({ [`lib/${i}.ts`]: `export default ${n};\n` });
    onMain(file('new', ''));
    if (fate === 'rebased') onMain(file('new', 'one\n'));
    if (fate !== 'open') onMain(file('new', 'one\ntwo\n'), ...(fate === 'merged' ? [tip] : []));
    if (fate === 'continued') commit(name, [tip], file('old', 'one\ntwo\nthree\n'));
  }
  return stream.join('');
}

function byRecipe(repo: Repository): string[] {
  return repo.branches().filter((name) => {
    if (name === 'main') return false;
    const from = repo.git('merge-base', 'main', name);
    if (from === repo.git('rev-parse', name)) return true;
    return repo.git('cherry', 'main', repo.git('commit-tree', `${name}^{tree}`, '-p', from, '-m', '.')).startsWith('-');
  });
}

function byTidy(repo: Repository, env?: Record<string, string>): string[] {
  return repo.sandbox.json<TidyReport>(['tidy', '--dry-run'], { cwd: repo.cwd, env }).items.map(({ name }) => name);
}

function measure(label: string, list: () => string[], expected: string[]): number {
  let found: string[] = [];
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    found = list();
    return (performance.now() - start) / 1000;
  });
  const right = found.filter((name) => expected.includes(name)).length;
  const best = Math.min(...times);
  console.log(
    `${label}: ${best.toFixed(2)} s, ${right} of ${expected.length} merged found, ${found.length - right} wrongly`,
  );
  return best;
}

const repo = new Repository();
try {
  const input = history(repo.git('rev-parse', 'main'));
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.cwd, env: repo.env as NodeJS.ProcessEnv, input });
  repo.git('reset', '--quiet', '--hard');
  const expected = repo.branches().filter((name) => /^(merged|squashed|rebased)/.test(name));
  console.log(`${BRANCHES} branches, ${repo.git('rev-list', '--count', 'main')} commits on main, best of ${RUNS} runs`);

  const trace = path.join(repo.sandbox.root, 'trace');
  byTidy(repo, { GIT_TRACE: trace });
  const calls = fs.readFileSync(trace, 'utf8').match(/built-in: git/g)?.length;
  const tidy = measure('tidy --dry-run', () => byTidy(repo), expected);
  const recipe = measure('shell recipe', () => byRecipe(repo), expected);
  console.log(`tidy takes ${(tidy / recipe).toFixed(2)} of the recipe's time, in ${calls} git calls`);
} finally {
  repo.sandbox.remove();
}
