import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { openPantry } from '@/harvest/run/open-pantry';
import { listFolder } from '@/lib/base/files/text';
import { identityOf } from '@/lib/core/pantry/identity';
import { connectionFile } from '@/lib/core/projects/connection';
import { locateProject } from '@/lib/core/projects/locate';
import { LEDGER_NAME } from '@/lib/core/record/file-names';
import { registerProject } from '@/lib/core/record/record';
import { type HookedHarness, hasHooks } from '@/lib/harness/harness';
import type { HookEvent, Moment, Origin, Reply } from '@/lib/harness/wire';
import { runHook } from '@/lib/hooks/run';
import type { Signal } from '@/lib/signals/ledger/signal';
import { Sandbox } from './sandbox';

type Played = Moment & Partial<Pick<HookEvent, 'session' | 'parent' | 'cwd' | 'approvedPlan'>> & Origin;

/** A repository in a sandbox, for tests of what happens inside a session. */
export class Workplace {
  readonly project: string;
  /** The first registered harness, with a wire that takes neutral events as they are. */
  readonly harness: HookedHarness;

  constructor(
    readonly sandbox = new Sandbox(),
    name = 'shop',
  ) {
    this.project = sandbox.makeRepository(name);
    const [real] = sandbox.pantry.harnesses.filter(hasHooks);
    if (!real) throw new Error('No harness is registered.');
    const decode = (payload: object) => ({ ...(payload as HookEvent), origin: () => payload });
    this.harness = {
      ...real,
      wire: { ...real.wire, decode, encode: (reply) => reply, speaksBeforeTool: true, archives: 'in-session' },
    };
  }

  get location() {
    return locateProject(this.project);
  }

  path(file: string): string {
    return path.join(this.project, file);
  }

  write(file: string, content: string): string {
    return this.sandbox.write(this.path(file), content);
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  run(...args: string[]) {
    return this.sandbox.run(args, { cwd: this.project });
  }

  init(...flags: string[]) {
    return this.sandbox.json<{ changes: { file: string }[] }>(['init', '--yes', ...flags], { cwd: this.project });
  }

  /** Opts the project in without touching any harness's settings. */
  optIn(more: object = {}): this {
    const { pantry } = this.sandbox;
    const harnesses = pantry.harnesses.map(({ id }) => id);
    const connection = { harnesses, gate: true, private: true, owner: identityOf(pantry).owner, ...more };
    this.sandbox.write(connectionFile(this.location), JSON.stringify(connection));
    registerProject(pantry, this.project);
    return this;
  }

  /** Plays one neutral event through the hooks' core, in this process. */
  async play(event: Played, more: Record<string, string> = {}): Promise<Reply> {
    const env = { ...this.sandbox.env, ...more };
    const payload = JSON.stringify({ name: event.type, session: 'one', cwd: this.project, ...event });
    return (await runHook(this.harness, payload, { env, openPantry: () => openPantry(env) })) ?? {};
  }

  say(text: string, session = 'one'): Promise<Reply> {
    return this.play({ type: 'prompt', text, session });
  }

  /** The reason why an edit is refused, if it is. */
  async refusal(file = 'src/a.js', more: Partial<Played> = {}, env = {}): Promise<string | undefined> {
    return (await this.play({ ...more, type: 'before-tool', action: { type: 'edit', paths: [file] } }, env)).denial;
  }

  setDone(session = 'one', done = 'Coupons work'): string {
    const name = this.plans().find((plan) => plan.endsWith(`-${session}.md`)) ?? `chat-2026-03-01-${session}.md`;
    return this.write(`plans/${name}`, `done: ${done}\n`);
  }

  lesson(id: string, triggers: object, text: string): void {
    this.write(`.ai/knowledge/${id}.md`, `---\n${stringify({ id, status: 'confirmed', triggers })}---\n${text}\n`);
  }

  plans(): string[] {
    return listFolder(this.path('plans')).filter((name) => name.endsWith('.md'));
  }

  signals(): Signal[] {
    return listFolder(this.path('signals'))
      .filter((name) => LEDGER_NAME.test(name))
      .flatMap((name) => this.read(`signals/${name}`).trim().split('\n'))
      .map((line) => JSON.parse(line));
  }
}
