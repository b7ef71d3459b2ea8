import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { harvest } from '@/harvest/run/harvest';
import { DAY } from '@/lib/base/time';
import type { Happening } from '@/lib/harness/store';
import { listProposals } from '@/lib/signals/proposals/list';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { Sandbox } from './sandbox';

/** Noon on a Monday. */
export const DAY_ZERO = Date.parse('2026-03-02T12:00:00Z');

const THINGS = ['invoice', 'warehouse', 'glossary', 'sitemap', 'mailbox', 'firmware', 'payroll', 'roster'];
const VERBS = ['Reindex', 'Archive', 'Export', 'Validate', 'Compress', 'Translate', 'Encrypt', 'Benchmark'];

/** The nth of sixteen requests, no two of which belong together. */
export function nthRequest(n: number): string {
  const thing =
    n < THINGS.length
      ? THINGS[n]
      : `${['lighthouse', 'orchard', 'quarry', 'harbour', 'meadow', 'canyon', 'glacier', 'lagoon'][n % 8]} map`;
  return `${VERBS[n % VERBS.length]} the ${thing}`;
}

/** A sandbox with one project and a clock that a test moves in days. */
export class Timeline {
  readonly project: string;
  private day = 0;
  private sessions = 0;

  constructor(readonly sandbox = new Sandbox()) {
    this.project = sandbox.makeRepository('shop');
    this.goTo(0);
  }

  get pantry() {
    return this.sandbox.pantry;
  }

  goTo(day: number): void {
    this.day = day;
    this.sandbox.setNow(DAY_ZERO + day * DAY);
  }

  /** Writes one session, some hours before the clock. A string is a typed prompt. Returns its id. */
  async session(
    steps: (string | Happening)[],
    { cwd = this.project, harness }: { cwd?: string; harness?: string } = {},
  ): Promise<string> {
    const id = randomUUID();
    const start = DAY_ZERO + (this.day - 0.25) * DAY + this.sessions++ * 60_000;
    const timed = steps.map((step, index) => ({
      ...(typeof step === 'string' ? ({ type: 'prompt', form: 'prompt', text: step } as const) : step),
      at: start + index * 1000,
    }));
    await this.sandbox.writeSession({ id, cwd, steps: timed }, harness);
    return id;
  }

  async repeat(count: number, ...script: Parameters<Timeline['session']>): Promise<void> {
    for (let written = 0; written < count; written++) await this.session(...script);
  }

  /** Harvests, and returns every proposal. */
  async harvest(): Promise<Proposal[]> {
    await harvest(this.pantry);
    return this.proposals();
  }

  proposals(): Proposal[] {
    return listProposals(this.pantry, { all: true });
  }

  /** Says `text` in so many sessions, harvests, and returns its proposal. */
  async propose(text: string, sessions = 3): Promise<Proposal> {
    await this.repeat(sessions, [text]);
    const proposal = (await this.harvest()).find(({ evidence }) =>
      evidence.some(({ quote }) => quote !== '' && text.includes(quote)),
    );
    if (!proposal) throw new Error(`"${text}" was not proposed.`);
    return proposal;
  }

  removeIndex(): void {
    for (const suffix of ['', '-wal', '-shm'])
      fs.rmSync(path.join(this.sandbox.home, `index.db${suffix}`), { force: true });
  }

  removeTranscripts(): void {
    for (const name of fs.readdirSync(this.sandbox.userHome)) {
      if (name !== path.basename(this.sandbox.home))
        fs.rmSync(path.join(this.sandbox.userHome, name), { recursive: true });
    }
  }
}

/** Every file under a folder with its text, by relative path. Databases, locks and git's own files are left out. */
export function filesUnder(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter(
    (name) =>
      !/(index|history)\.db|\.lock$|(^|[\\/])\.git[\\/]/.test(name) && fs.statSync(path.join(folder, name)).isFile(),
  );
  return Object.fromEntries(
    files.map((name) => [name.replaceAll('\\', '/'), fs.readFileSync(path.join(folder, name), 'utf8')]),
  );
}
