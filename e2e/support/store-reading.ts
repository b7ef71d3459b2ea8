import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Entry, SessionFacts, Sink, Source, Store } from '@/lib/harness/store';

/** Reads a store again and again as a harvest would, but into memory, so that a test sees every entry as reported. */
export class StoreReading {
  readonly machine = { userHome: fs.mkdtempSync(path.join(os.tmpdir(), 'home-')), env: {} };
  readonly root: string;
  readonly sessions = new Map<string, SessionFacts>();
  readonly cursors = new Map<string, unknown>();
  /** How many entries the last `read` reported, known ones included. */
  reported = 0;
  private readonly byKey = new Map<string, Entry>();
  private readonly lastReads = new Map<string, { stamp: string; problems: string[] }>();

  constructor(readonly store: Store) {
    const [root] = store.roots(this.machine);
    if (!root) throw new Error('The store has no root.');
    this.root = root;
  }

  get entries(): Entry[] {
    return [...this.byKey.values()];
  }

  get problems(): string[] {
    return [...this.lastReads.values()].flatMap(({ problems }) => problems);
  }

  /** What happened, without where and when. */
  happenings(session?: string) {
    const entries = this.entries.filter((entry) => session === undefined || entry.session === session);
    return entries.map(({ session: _session, key: _key, at: _at, provenance: _provenance, ...happening }) => happening);
  }

  prompts(session?: string): string[] {
    return this.happenings(session).flatMap((happening) => (happening.type === 'prompt' ? [happening.text] : []));
  }

  /** Writes a file under the root. An array is written as JSON Lines. */
  put(file: string, content: string | Buffer | object[]): string {
    const target = path.resolve(this.root, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, Array.isArray(content) ? jsonLines(content) : content);
    return target;
  }

  /** Reads the sources that changed, in the order that `arrange` gives them. */
  async read(arrange = (sources: Source[]) => sources): Promise<this> {
    this.reported = 0;
    for (const source of arrange(this.store.discover(this.root).sources)) {
      if (this.lastReads.get(source.path)?.stamp === source.stamp) continue;
      const problems: string[] = [];
      const cursor = this.cursors.get(source.path) ?? null;
      const next = await this.store.read(source, cursor, this.sink(problems), this.machine);
      this.cursors.set(source.path, JSON.parse(JSON.stringify(next ?? null)));
      this.lastReads.set(source.path, { stamp: source.stamp, problems });
    }
    return this;
  }

  private sink(problems: string[]): Sink {
    return {
      problem: (reason) => problems.push(reason),
      session: (facts) => {
        const given = Object.entries(facts).filter(([, value]) => value !== undefined);
        this.sessions.set(facts.id, { id: facts.id, ...this.sessions.get(facts.id), ...Object.fromEntries(given) });
      },
      entry: (entry) => {
        const known = this.byKey.get(entry.key);
        if (!known || (known.provenance && !entry.provenance)) this.byKey.set(entry.key, entry);
        this.reported += 1;
      },
    };
  }
}

export function jsonLines(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
