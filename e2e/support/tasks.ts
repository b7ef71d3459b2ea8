import fs from 'node:fs';
import path from 'node:path';
import { locateProject } from '@/lib/core/projects/locate';
import type { Happening } from '@/lib/harness/store';
import { findPlan } from '@/lib/tasks/contract/plan-file';
import { type StartInput, startTask } from '@/lib/tasks/start/start';
import { openTask } from '@/lib/tasks/state/open';
import type { TaskReport } from '@/lib/tasks/verify/report';
import { verifyTask } from '@/lib/tasks/verify/verify';
import { Repository } from './repository';

/** Passes once the file `ok` exists. */
export const CHECK = 'cat ok';

/** A repository in which tasks are worked on, through the built program or, to set a scene, in this process. */
export class Workbench extends Repository {
  get location() {
    return locateProject(this.cwd);
  }

  task(...args: string[]) {
    return this.sandbox.run(['task', ...args], { cwd: this.cwd });
  }

  json<T = Record<string, unknown>>(...args: string[]): T {
    return JSON.parse(this.task(...args, '--json').stdout);
  }

  report(session = 'A'): TaskReport {
    return this.json('report', '--session', session);
  }

  start(input: Partial<StartInput> = {}) {
    return startTask(this.sandbox.pantry, this.location, { session: 'A', goal: 'It works', checks: [CHECK], ...input });
  }

  open(session = 'A') {
    return openTask(this.sandbox.pantry, this.location, session);
  }

  verify(session = 'A', hypothesis?: string) {
    return verifyTask(this.open(session), { hypothesis, timeoutMs: 60_000 });
  }

  planFile(session = 'A'): string {
    const plan = findPlan(this.sandbox.pantry, this.location, session);
    if (!plan) throw new Error(`Session ${session} has no plan.`);
    return plan.file;
  }

  plan(session = 'A'): string {
    return fs.readFileSync(this.planFile(session), 'utf8');
  }

  editPlan(change: (text: string) => string, session = 'A'): void {
    fs.writeFileSync(this.planFile(session), change(this.plan(session)));
  }

  /** Writes the session's transcript: a prompt at `at`, then a step a minute. Edits name files of the repository. */
  transcript(id: string, at: string, steps: Happening[] = [], model?: string) {
    const all: Happening[] = [{ type: 'prompt', form: 'prompt', text: `Work on ${id}` }, ...steps];
    const timed = all.map((step, minute) => ({
      ...(step.type === 'edit' ? { ...step, path: path.resolve(this.cwd, step.path) } : step),
      at: Date.parse(at) + minute * 60_000,
    }));
    return this.sandbox.writeSession({ id, cwd: this.cwd, model, steps: timed });
  }
}
