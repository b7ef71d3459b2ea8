// What each of the lessons' files parsed to, so that editing one does not make a hook parse them all again.
import fs from 'node:fs';
import { Reader } from '../files/reader';
import { fingerprint, SNAPSHOT_VERSION, type Snapshot } from './snapshot';

/** The result is kept as text, since loading goes on to change what it is given. */
type Parsed = Record<string, [fingerprint: number, json: string]>;

function readParsed(file: string): Parsed {
  try {
    const { v, files } = JSON.parse(fs.readFileSync(file, 'utf8'));
    return v === SNAPSHOT_VERSION ? { ...files } : {};
  } catch {
    return {}; // Missing or damaged. It is only a cache.
  }
}

/** Notes what it reads, and parses only the lessons that have changed since `store` was written. */
export class RememberingReader extends Reader {
  readonly sources: Snapshot['sources'] = [];
  private readonly before: Parsed;
  private readonly after: Parsed = {};

  constructor(store: string) {
    // Taken before each read, so that an edit made meanwhile leaves the snapshot stale.
    super((file) => this.sources.push([file, fingerprint(file)]));
    this.before = readParsed(store);
  }

  override parseData<T>(file: string, _sort: string, parser: (text: string) => T): T | null {
    const [now, known] = [fingerprint(file), this.before[file]];
    if (known?.[0] === now) {
      this.sources.push([file, now]);
      this.after[file] = known;
      return JSON.parse(known[1]);
    }
    const value = this.parse(file, parser);
    if (value !== null) this.after[file] = [now, JSON.stringify(value)];
    return value;
  }

  stored(): string {
    return JSON.stringify({ v: SNAPSHOT_VERSION, files: this.after });
  }
}
