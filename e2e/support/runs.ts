import fs from 'node:fs';
import path from 'node:path';
import { addItem, listedItem, type NewItem, readBacklogs } from '@/lib/runs/backlog/backlog';
import { loadRuns } from '@/lib/runs/state/store';
import { planRun, type RunRequest } from '@/lib/runs/work/plan';
import { workRun } from '@/lib/runs/work/work';
import { Sandbox } from './sandbox';
import { standIn, type Turn } from './stand-in';
import { Timeline } from './timeline';

export const CHECK = 'node check.cjs';
export const FIX: Turn = { writes: { 'total.txt': '42\n' }, reply: 'I set the total.' };
export const WRONG: Turn = { writes: { 'total.txt': '41\n' }, reply: 'All checks pass.' };
export const verdict = (...blockers: string[]): Turn => ({
  reply: JSON.stringify({ blockers, notes: ['Looks plain.'] }),
});

const CHECK_SCRIPT = `const total = require('node:fs').readFileSync('total.txt', 'utf8').trim();
if (total !== '42') { console.error('expected 42, found ' + total); process.exit(1); }\n`;

/** A project whose one check fails until `total.txt` says 42, with stand-ins for a worker and a critic. */
export class Workshop extends Timeline {
  constructor(sandbox = new Sandbox()) {
    super(sandbox);
    this.commit({ 'total.txt': '0\n', 'check.cjs': CHECK_SCRIPT });
  }

  git(...args: string[]): string {
    return this.sandbox.git(this.project, ...args);
  }

  commit(files: Record<string, string>, checkout = this.project): void {
    for (const [file, text] of Object.entries(files)) this.sandbox.write(path.join(checkout, file), text);
    this.sandbox.git(checkout, 'add', '--', ...Object.keys(files));
    this.sandbox.git(checkout, 'commit', '--quiet', '--message=Change');
  }

  read(file: string): string {
    return fs.readFileSync(path.resolve(this.project, file), 'utf8');
  }

  cast(worker: Turn[], critic: Turn[] = [verdict()]) {
    return { worker: standIn(this.sandbox, 'claude-code', worker), critic: standIn(this.sandbox, 'codex', critic) };
  }

  add(input: Partial<NewItem> = {}) {
    return addItem(this.pantry, this.project, { goal: 'The total is 42', checks: [CHECK], ...input });
  }

  async run(id: string, request: Partial<RunRequest> = {}) {
    return workRun(this.pantry, await planRun(this.pantry, [this.project], { id, ...request }));
  }

  async work(input?: Partial<NewItem>) {
    return this.run((await this.add(input)).id);
  }

  runs() {
    return loadRuns(this.pantry, this.project);
  }

  items() {
    const { items, runsOf } = readBacklogs(this.pantry, [this.project], []);
    return items.map((item) => listedItem(this.pantry, item, runsOf(item)));
  }
}
