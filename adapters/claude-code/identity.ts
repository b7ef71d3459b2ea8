// Which session a transcript holds, and who drove it.
import path from 'node:path';
import * as z from 'zod/mini';
import { asText, type Row } from './rows';
import { originOf } from './typed';

export const stateSchema = z.object({
  id: z.optional(z.string()),
  parent: z.optional(z.string()),
  cwd: z.optional(z.string()),
  model: z.optional(z.string()),
  scripted: z.optional(z.boolean()),
  /** Whether a sign of a person would overturn `scripted`. */
  mayBeEditor: z.optional(z.boolean()),
  /** When the model last spoke, if it has since the last prompt. */
  repliedAt: z.optional(z.number()),
  /** The latest time seen, for a row that has none. */
  at: z.optional(z.number()),
  /** Set once a row names its source: from then on, copies are known row by row. */
  marksCopies: z.optional(z.boolean()),
  /** The id of the model's last message. */
  replyId: z.optional(z.string()),
});

export type State = z.infer<typeof stateSchema>;

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The file's name decides: the rows that a fork copied may still carry their source's id. */
export function identify(file: string, row: Row): { id: string; parent?: string } {
  const stem = path.basename(file, '.jsonl');
  const named = asText(row.sessionId);
  if (stem.startsWith('agent-') && row.isSidechain !== false) {
    return { id: asText(row.agentId) ?? stem.slice('agent-'.length), parent: named };
  }
  return { id: UUID.test(stem) ? stem : (named ?? stem) };
}

export function isScripted(row: Row): boolean {
  if (originOf(row) === 'human') return false;
  const entrypoint = asText(row.entrypoint);
  // The editor extension and the desktop app also go through the SDK, under entry points of their own.
  return entrypoint ? entrypoint.startsWith('sdk') || entrypoint.endsWith('github-action') : row.promptSource === 'sdk';
}

/** Editors and wrapper apps use the SDK's libraries as scripts do, so only what happens in the session can tell. */
export function mayBeEditor({ entrypoint }: Row): boolean {
  return entrypoint === 'sdk-ts' || entrypoint === 'sdk-py';
}

/** A script sends its next prompt as soon as it has the answer. A person reads and types first. */
export const HUMAN_PAUSE_MS = 5000;
/** How an editor that speaks the Agent Client Protocol sends an @-mention, and names the tools that it lends. */
export const EDITOR_MENTION = /\[@[^\]\n]+\]\((?:file|zed):\/\/|<context ref="/;
export const EDITOR_TOOLS = 'mcp__acp__';

/** 1.0 gives every row a new id and time when a session is resumed. Only the ids of the model's messages survive. */
export function renumbersRows({ version }: Row): boolean {
  return typeof version === 'string' && /^[01]\./.test(version);
}
