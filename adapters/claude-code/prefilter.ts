// Sorts a line by its first bytes, so that most of a transcript is never parsed. Quotes inside JSON strings are
// escaped, so no tool output can imitate these markers. A layout that is not recognised is parsed in full.

const HEAD_BYTES = 640;
const TOOL_USE = Buffer.from('"type":"tool_use"');
const IS_ERROR = Buffer.from('is_error":true');

const BOOKKEEPING = /^\{"type":"(?:file-history-|api-request|queue-operation"|last-prompt")/;
const MARKER =
  /"(?:role":"(?:(assistant)"|user","content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result",)|attachment":\{"type":"(\w+)"|type":"progress")/;
const DENIAL_WORDS = /want to proceed|hook/i;

/** What the reader is waiting for. */
export interface Expectations {
  /** Whether the next assistant row matters even if it calls no tool. */
  awaitsReply(): boolean;
  /** How many calls that act have no result yet. */
  openActions(): number;
  isAction(callId: string): boolean;
  /** A result that is not an error says nothing more, so it is settled unparsed. */
  succeed(callId: string): void;
}

export function needsParsing(line: Buffer, reader: Expectations): boolean {
  const head = line.toString('latin1', 0, HEAD_BYTES);
  if (BOOKKEEPING.test(head)) return false;
  const marker = MARKER.exec(head);
  if (!marker) return true;
  const [found, assistant, callId, attachment] = marker;
  if (assistant) return reader.awaitsReply() || line.includes(TOOL_USE, marker.index);
  if (callId === undefined) return attachment === 'queued_command';

  const isAction = reader.isAction(callId);
  // One row may hold the results of several calls.
  const mayHoldMore = reader.openActions() > (isAction ? 1 : 0);
  const contentStart = marker.index + found.length;
  const mayMatter = isAction || DENIAL_WORDS.test(line.toString('latin1', contentStart, contentStart + 80));
  if (mayHoldMore || (mayMatter && line.includes(IS_ERROR, contentStart))) return true;
  reader.succeed(callId);
  return false;
}
