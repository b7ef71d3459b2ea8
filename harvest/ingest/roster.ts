import path from 'node:path';
import type { Db } from '@/db/connection';
import { readLines } from '@/lib/base/files/jsonl';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { SessionFacts } from '@/lib/harness/store';
import { allSessions, type Session } from '@/lib/history/sessions/all';
import { sessionKey } from '@/lib/history/sessions/key';
import { isListInStep, SEEN_FILE, seenSchema } from '@/lib/history/sessions/seen';
import { Places } from './places';
import type { Item } from './read';
import { joinRenamed } from './renamed';

/** The sessions in the index, brought up to date with what each read says about them. */
export class Roster {
  readonly places: Places;
  private readonly rows: Map<string, Session>;
  private listed: Map<string, Pick<Session, 'project'>> | undefined;

  constructor(
    private readonly pantry: Pantry,
    private readonly db: Db,
  ) {
    this.places = new Places(pantry, db);
    this.rows = new Map(allSessions(db).map((row) => [sessionKey(row.harness, row.id), row]));
    if (isListInStep(pantry, db)) this.listed = new Map(this.rows);
  }

  get(harness: string, id: string): Session | undefined {
    return this.rows.get(sessionKey(harness, id));
  }

  set(row: Session): void {
    this.rows.set(sessionKey(row.harness, row.id), row);
  }

  /** The session's row with these facts and items added. */
  merged(harness: string, facts: SessionFacts, items: readonly Item[]): Session {
    const known = this.get(harness, facts.id);
    const cwd = known?.cwd ?? facts.cwd ?? null;
    const parent = known?.parent ?? facts.parent ?? null;
    const first = items.reduce((time, { at }) => Math.min(time, at), Infinity);
    const last = items.reduce((time, { at }) => Math.max(time, at), 0);
    const earliest = Math.min(known?.startedAt ?? Infinity, facts.startedAt ?? first);
    const startedAt = Math.round(earliest === Infinity ? this.pantry.now() : earliest);
    const isTranscribed = items.some(({ provenance }) => provenance !== 'recovered');
    const until = known?.transcribedUntil ?? null;
    const place = known?.cwd
      ? { project: known.project, checkout: known.checkout }
      : this.place(harness, facts, parent);
    if (place.project !== null && facts.remote) this.places.trace(place.project, facts.remote);
    return {
      harness,
      id: facts.id,
      cwd,
      ...place,
      project: this.places.repositories.clones.projectOf(place.project),
      parent: parent === facts.id ? null : parent,
      scripted: facts.scripted ?? known?.scripted ?? false,
      model: known?.model ?? facts.model ?? null,
      startedAt,
      lastAt: Math.max(known?.lastAt ?? 0, startedAt, last),
      transcribedUntil: isTranscribed ? Math.max(until ?? 0, last) : until,
    };
  }

  /** The sessions whose project has changed with what is now known of their folders and repositories. */
  rehomed(): Session[] {
    const { repositories } = this.places;
    const { clones } = repositories;
    const placed = new Map(this.placed().map((row) => [sessionKey(row.harness, row.id), row]));
    const rows = [...this.rows].map(([key, before]) => {
      const row = placed.get(key) ?? before;
      return { before, row, clone: (row.checkout && this.places.cloneOf(row.checkout)) ?? row.project };
    });
    joinRenamed(
      this.pantry,
      this.db,
      repositories,
      rows.map(({ row }) => row),
    );
    const byAge = rows.toSorted((a, b) => a.row.lastAt - b.row.lastAt);
    repositories.elect(new Map(byAge.map(({ clone, row }) => [clone ?? '', row.lastAt])));

    const rootsOf = (folder: string | null) => clones.get(folder ?? '')?.roots ?? [];
    return rows.flatMap(({ before, row, clone }) => {
      // A clone takes its sessions along to another remote. Another repository at its path does not inherit them.
      const isOwn = rootsOf(clone).some((root) => rootsOf(row.project).includes(root));
      const project = clones.projectOf(isOwn ? clone : row.project);
      return row === before && project === row.project ? [] : [{ ...row, project }];
    });
  }

  /** The sessions of vanished folders that have turned out to be checkouts of a known project. */
  private placed(): Session[] {
    const unplaced = [...this.rows.values()].filter(({ checkout }) => checkout === null);
    const places = new Map(
      [...new Set(unplaced.map(({ cwd }) => cwd))].map((cwd) => [cwd, cwd && this.places.find(cwd)]),
    );
    return unplaced.flatMap((row) => {
      const place = places.get(row.cwd);
      return place && place.checkout !== null ? [{ ...row, ...place }] : [];
    });
  }

  private place(harness: string, facts: SessionFacts, parent: string | null) {
    const { id, cwd } = facts;
    const place = cwd ? this.places.find(cwd, facts) : undefined;
    if (place?.checkout) return place;
    // A subagent's own worktree is usually removed when it ends.
    const inherited = parent === null ? undefined : this.get(harness, parent)?.project;
    return { project: this.listedProject(harness, id) ?? inherited ?? place?.project ?? null, checkout: null };
  }

  /** The list of sessions outlives the index, and knows the projects of folders that have vanished since. */
  private listedProject(harness: string, id: string): string | null | undefined {
    this.listed ??= new Map(
      readLines(path.join(this.pantry.home, SEEN_FILE), seenSchema).lines.map((seen) => [
        sessionKey(seen.harness, seen.id),
        seen,
      ]),
    );
    return this.listed.get(sessionKey(harness, id))?.project;
  }
}
