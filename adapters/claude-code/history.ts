// history.jsonl lists every line entered in the terminal UI, and outlives the sweep that deletes transcripts.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { checksum } from '@/lib/base/files/names';
import { utcDate } from '@/lib/base/time';
import { readTranscript } from '@/lib/harness/lines';
import { type Sink, type Source, UNNAMED_SESSION } from '@/lib/harness/store';
import { joinedAround } from '@/lib/harness/wrappers';
import { HISTORY_FILE, worktreeOf } from './layout';
import { asText, type Row } from './rows';

const COMMAND = /^(?:!|\/[\w:.-]+(?:\s|$))/;
const PASTE_PLACEHOLDER = /\[Pasted text #\d+(?: \+\d+ lines)?\]/g;

function recover(row: Row, sink: Sink): void {
  const { display, timestamp } = row;
  if (typeof display !== 'string' || typeof timestamp !== 'number') return;
  const text = joinedAround(display.split(PASTE_PLACEHOLDER));
  if (text === '' || COMMAND.test(text)) return;
  const cwd = asText(row.project);
  const named = asText(row.sessionId);
  // Early releases name no session. Their lines are matched to transcripts by text, which a paste would defeat.
  if (!named && text !== display.trim()) return;
  const session = named ?? `${UNNAMED_SESSION}${utcDate(timestamp)}-${checksum(cwd ?? '')}`;
  sink.session({ id: session, cwd, worktree: worktreeOf(cwd) });
  const key = `history:${session}:${timestamp}:${checksum(display)}`;
  sink.entry({ session, key, at: timestamp, provenance: 'recovered', type: 'prompt', form: 'prompt', text });
}

export function readHistory(source: Source, cursor: unknown, sink: Sink): unknown {
  return readTranscript(source, cursor, sink, {
    state: z.null(),
    start: () => null,
    handler: () => ({ record: (row) => recover(row, sink) }),
  });
}

/** Whether a person entered this prompt, or any in this session. An agent's `claude --bg` leaves no line. */
export function isInHistory(transcript: string, session: string, text: string): boolean {
  const file = path.join(transcript, '..', '..', '..', HISTORY_FILE);
  try {
    if (!fs.statSync(file).isFile()) return false;
    const history = fs.readFileSync(file);
    return history.includes(`"${session}"`) || history.includes(`"display":${JSON.stringify(text)}`);
  } catch {
    return false; // An unreadable history is reported as a source of its own.
  }
}
