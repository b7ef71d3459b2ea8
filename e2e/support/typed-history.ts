import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openDatabase } from '@/db/connection';
import type { Draft, Pattern } from '@/harvest/drafting/pattern';
import type { LoggedLine } from '@/harvest/grouping';
import { detect as craft } from '@/harvest/kinds/craft/detect';
import type { HistorySession } from '@/harvest/kinds/detector';
import { detectCorrections as loop } from '@/harvest/kinds/loop/corrections';
import { detect as routine } from '@/harvest/kinds/routine/detect';
import { detect as voice } from '@/harvest/kinds/voice/detect';
import { historyOf } from '@/harvest/run/history';
import { openPantry } from '@/harvest/run/open-pantry';
import { DAY } from '@/lib/base/time';
import type { Happening } from '@/lib/harness/store';
import { sessionKey } from '@/lib/history/sessions/key';
import { packageRoot } from './environment';

const HARNESS = 'any';
const START = Date.parse('2026-03-01T09:00:00Z');

/** A step given as text is a prompt. */
export type Step = string | Happening;

export interface Found extends Pattern {
  kind: string;
  sessions: number;
  quotes: string[];
}

/** An index filled directly, for running the detectors of typed text without reading any transcript. */
export class TypedHistory {
  readonly db = openDatabase(path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'typed-')), 'index.db'), packageRoot);
  private readonly sessions = new Map<string, HistorySession>();
  private readonly logged: LoggedLine[] = [];

  /** Each entry is a session: one prompt, or a list of steps. */
  constructor(sessions: readonly (Step | Step[])[] = []) {
    sessions.forEach((steps, day) => {
      this.add(day, [steps].flat());
    });
  }

  add(day: number, steps: Step[]): void {
    const session = this.open(day);
    const client = this.db.$client;
    client
      .prepare('insert or replace into sessions (harness, id, scripted, started_at, last_at) values (?, ?, 0, 0, 0)')
      .run(HARNESS, session);
    steps.forEach((given, place) => {
      const step: Happening = typeof given === 'string' ? { type: 'prompt', form: 'prompt', text: given } : given;
      const row = [`${session}.${place}`, HARNESS, session, START + day * DAY + place * 1000];
      if (step.type === 'prompt') {
        client
          .prepare('insert or ignore into prompts (id, harness, session, at, text, form) values (?, ?, ?, ?, ?, ?)')
          .run(...row, step.text, step.form);
        return;
      }
      const [subject, failed] =
        step.type === 'command'
          ? [step.command, Number(step.failed)]
          : [step.type === 'edit' ? step.path : step.type === 'skill' ? step.name : '', null];
      const detail = step.type === 'command' ? step.output : step.type === 'edit' ? step.change : null;
      client
        .prepare(
          'insert into events (id, harness, session, at, type, subject, failed, "by", detail) values (?, ?, ?, ?, ?, ?, ?, ?, ?)',
        )
        .run(...row, step.type, subject, failed, 'by' in step ? step.by : null, detail ?? null);
    });
  }

  /** A session that is known only by a line of the ledger. */
  log(day: number, kind: string, pattern: string): void {
    const signal = `signal-${this.logged.length}`;
    const at = START + day * DAY;
    this.logged.push({
      source: signal,
      signal,
      kind,
      pattern,
      quote: pattern,
      harness: HARNESS,
      session: this.open(day),
      at,
    });
  }

  async patterns(strict = false): Promise<Found[]> {
    const { db, sessions, logged } = this;
    const history = historyOf({ pantry: openPantry(process.env), db, sessions, logged, isStrict: () => strict });
    const found: Found[] = [];
    for (const [kind, detect] of Object.entries({ routine, loop, craft, voice })) {
      for (const pattern of await detect(history)) {
        const quotes = pattern.occurrences.map(({ quote }) => quote);
        found.push({
          ...pattern,
          kind,
          quotes,
          sessions: new Set(pattern.occurrences.map(({ session }) => session)).size,
        });
      }
    }
    return found;
  }

  /** The patterns of three sessions or more that have something to propose. */
  async proposals(strict = false): Promise<(Found & Draft)[]> {
    return (await this.patterns(strict)).flatMap((found) => {
      const draft = found.sessions >= 3 ? found.draft(found.occurrences, null) : null;
      return draft ? { ...found, ...draft } : [];
    });
  }

  private open(day: number): string {
    const id = `s${day}`;
    const at = START + day * DAY;
    const session = { harness: HARNESS, id, project: null, parent: null, scripted: false, startedAt: at, lastAt: at };
    this.sessions.set(sessionKey(HARNESS, id), session);
    return id;
  }
}

export function proposalsFor(...sessions: (Step | Step[])[]) {
  return new TypedHistory(sessions).proposals();
}

export function ran(command: string, failed = false, output?: string): Happening {
  return { type: 'command', command, failed, output };
}
