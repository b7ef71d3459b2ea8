import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { identityOf } from '@/lib/core/pantry/identity';
import { connectionFile } from '@/lib/core/projects/connection';
import { type Location, locateProject } from '@/lib/core/projects/locate';
import { registerProject } from '@/lib/core/record/record';
import type { Happening } from '@/lib/harness/store';
import type { TriggerOn } from '@/lib/lessons/files/lesson';
import { fireLessons } from '@/lib/lessons/fire/fire';
import { listLessons } from '@/lib/lessons/judge/list';
import { Sandbox } from './sandbox';

const STEP_MS = 10_000;

export const said = (text: string): Happening => ({ type: 'prompt', form: 'prompt', text });
export const passed = (command: string): Happening => ({ type: 'command', command, failed: false });
export const failed = (command: string, output: string): Happening => ({
  type: 'command',
  command,
  failed: true,
  output,
});
export const edited = (file: string): Happening => ({ type: 'edit', path: file });

/** A real repository in a sandbox whose clock stands still until a session moves it. */
export class LessonProject {
  readonly cwd: string;
  readonly location: Location;

  constructor(
    readonly sandbox = new Sandbox(),
    name = 'app',
  ) {
    this.cwd = sandbox.makeRepository(name);
    this.location = locateProject(this.cwd);
    if (!sandbox.env.PANTRY_SIGNALS_NOW) sandbox.setNow('2026-03-04T09:00:00Z');
  }

  get pantry() {
    return this.sandbox.pantry;
  }

  /** Opts it in, as `init` does, with no harness settings. */
  connect(): this {
    const { owner } = identityOf(this.pantry);
    const harnesses = this.pantry.harnesses.map(({ id }) => id);
    this.sandbox.write(
      connectionFile(this.location),
      JSON.stringify({ harnesses, gate: false, private: false, owner }),
    );
    registerProject(this.pantry, this.cwd);
    return this;
  }

  write(file: string, content: string | Buffer): string {
    return this.sandbox.write(path.join(this.cwd, file), content);
  }

  read(file: string): string {
    return fs.readFileSync(path.join(this.cwd, file), 'utf8');
  }

  has(file: string): boolean {
    return fs.existsSync(path.join(this.cwd, file));
  }

  /** Writes a confirmed lesson as a person would. */
  lesson(id: string, text: string, fields: object = {}): string {
    const keys = stringify({ id, status: 'confirmed', created: '2026-01-01', ...fields });
    return this.write(`.ai/knowledge/${id}.md`, `---\n${keys}---\n${text}\n`);
  }

  fire(on: TriggerOn, text: string, session = 'one'): Promise<string | null> {
    const harness = this.pantry.harnesses[0]?.id ?? '';
    return fireLessons(this.pantry, this.location, { session, harness, moments: [{ on, text }] });
  }

  list() {
    return listLessons(this.pantry, this.location);
  }

  /** Writes a transcript that starts now, fires lessons as its hooks would, and moves the clock to its end. */
  async session(id: string, happenings: Happening[], { hooks = true } = {}): Promise<void> {
    const start = this.pantry.now();
    const steps = happenings.map((step, index) => ({ ...step, at: start + index * STEP_MS }));
    for (const step of hooks ? steps : []) {
      this.sandbox.setNow(step.at);
      if (step.type === 'prompt') await this.fire('topic', step.text, id);
      if (step.type === 'edit') await this.fire('file', step.path, id);
      if (step.type === 'command') await this.fire('command', step.command, id);
      if (step.type === 'command' && step.output) await this.fire('error', step.output, id);
    }
    await this.sandbox.writeSession({ id, cwd: this.cwd, steps });
    this.sandbox.setNow(start + steps.length * STEP_MS);
  }

  async harvest() {
    // Playwright cannot load the pipeline, and its tests have the server harvest.
    const { harvest } = await import('@/harvest/run/harvest');
    return harvest(this.pantry);
  }
}
