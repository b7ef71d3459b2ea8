import * as z from 'zod/mini';
import { ifValid, recordTime } from '@/lib/harness/happenings';
import type { SessionFacts } from '@/lib/harness/store';

const UUID_V7 = /^([0-9a-f]{8})-([0-9a-f]{4})-7[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}$/;

/** What the rows so far say about the thread. It is kept between reads. */
export const threadSchema = z.object({
  /** Empty until the header is read. */
  id: z.string(),
  /** The first thread in a chain of copying forks. Keys are built on it, so a row has one key in every copy. */
  origin: z.string(),
  /** `bare` rows have no envelope; `legacy` ones have events for prompts; `paginated` ones also for tools. */
  generation: z.enum(['bare', 'legacy', 'paginated']),
  startedAt: z.number(),
  cwd: z.optional(z.string()),
  isSubagent: z.boolean(),
  /** Whether the thread may still be repeating the one it was forked from. */
  mayCopy: z.boolean(),
  firstOwnOrdinal: z.number(),
  turn: z.string(),
  promptsInTurn: z.number(),
  hasPrompt: z.boolean(),
  lastTool: z.string(),
});

export type Thread = z.infer<typeof threadSchema>;

export function newThread(): Thread {
  return {
    id: '',
    origin: '',
    generation: 'legacy',
    startedAt: 0,
    isSubagent: false,
    mayCopy: false,
    firstOwnOrdinal: 0,
    turn: '',
    promptsInTurn: 0,
    hasPrompt: false,
    lastTool: '',
  };
}

const text = ifValid(z.string());
const spawnSchema = z.object({ subagent: z.object({ thread_spawn: z.object({ parent_thread_id: z.string() }) }) });
const metaSchema = z.object({
  id: z.string().check(z.minLength(1)),
  session_id: text,
  timestamp: ifValid(recordTime),
  cwd: text,
  git: ifValid(z.object({ repository_url: text, commit_hash: text })),
  originator: text,
  source: z.optional(z.unknown()),
  thread_source: text,
  parent_thread_id: text,
  forked_from_id: text,
  history_mode: text,
  history_base: ifValid(z.object({})),
  subagent_history_start_ordinal: ifValid(z.number()),
});

type Meta = z.infer<typeof metaSchema>;
type Header = SessionFacts & Pick<Meta, 'git'>;

function isSubagent({ source, thread_source, parent_thread_id }: Meta): boolean {
  const isInternal = typeof source === 'object' && source !== null && ('subagent' in source || 'internal' in source);
  return isInternal || thread_source === 'subagent' || parent_thread_id !== undefined;
}

function parentOf(meta: Meta): string | undefined {
  const spawner = spawnSchema.safeParse(meta.source).data?.subagent.thread_spawn.parent_thread_id;
  const root = meta.session_id === meta.id ? undefined : meta.session_id;
  return meta.parent_thread_id ?? spawner ?? root ?? meta.forked_from_id;
}

function isScripted({ source, originator, thread_source }: Meta): boolean {
  return source === 'exec' || source === 'mcp' || originator === 'codex_exec' || thread_source === 'automation';
}

/** Takes in a `session_meta`. The first describes the file; a later one was copied from an ancestor, and gives `null`. */
export function applyMeta(thread: Thread, payload: unknown, at: number, hasOrdinals: boolean): Header | null {
  const meta = metaSchema.parse(payload);
  if (thread.id !== '') {
    if (meta.id !== thread.id && !thread.hasPrompt) {
      thread.origin = meta.id;
      thread.mayCopy = true;
    }
    return null;
  }
  const copied = meta.history_base ? undefined : meta.forked_from_id;
  const mode = meta.history_mode ?? (hasOrdinals ? 'paginated' : 'legacy');
  thread.id = meta.id;
  thread.origin = copied ?? meta.id;
  thread.mayCopy = copied !== undefined;
  thread.generation = mode === 'legacy' ? 'legacy' : 'paginated';
  thread.startedAt = meta.timestamp ?? at;
  thread.cwd = meta.cwd;
  thread.isSubagent = isSubagent(meta);
  thread.firstOwnOrdinal = meta.subagent_history_start_ordinal ?? 0;

  const parent = thread.isSubagent ? parentOf(meta) : undefined;
  // A review or memory thread may name no parent, but nobody is at its keyboard either.
  const scripted = isScripted(meta) || (thread.isSubagent && parent === undefined);
  return { id: meta.id, cwd: meta.cwd, parent, scripted, startedAt: thread.startedAt, git: meta.git };
}

export function enterTurn(thread: Thread, turn: string | undefined): void {
  if (turn === undefined || turn === thread.turn) return;
  thread.turn = turn;
  thread.promptsInTurn = 0;
}

function mintedAt(id: string): number {
  const [, high, low] = UUID_V7.exec(id) ?? [];
  return Number.parseInt(`${high}${low}`, 16);
}

/** Whether a turn began after the current one, so the row that started it was lost. */
export function isLaterTurn(thread: Thread, turn = ''): boolean {
  return mintedAt(turn) > mintedAt(thread.turn || thread.id);
}

export function isImporting({ turn }: Thread): boolean {
  return turn.startsWith('external-import-turn-');
}

/**
 * Whether a row was first written elsewhere. A fork gives its copies new times but keeps their turn ids, and ids
 * begin with the time they were made. Copies too old to have such ids are left to their keys.
 */
export function isCopy(thread: Thread, ordinal: number | undefined): boolean {
  if (isImporting(thread)) return true;
  if (ordinal !== undefined && ordinal < thread.firstOwnOrdinal) return true;
  return thread.mayCopy && mintedAt(thread.turn) < mintedAt(thread.id);
}
