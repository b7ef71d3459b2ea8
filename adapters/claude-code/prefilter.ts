// Sorts a line by its first bytes, so that most of a transcript is never parsed. Quotes inside JSON strings are
// escaped, so no tool output can imitate these markers. A layout that is not recognised is parsed in full.

import { ACTING_TOOLS } from './tools';

const HEAD_BYTES = 640;
// The ends of `"type":"tool_use"` and `"is_error":true`. A search is quicker the rarer its first byte is.
const TOOL_USE = Buffer.from('_use"');
const IS_ERROR = Buffer.from('_error":true');
const STOP_REASON = '"stop_reason":"tool';
const CALL = /^_use","id":"([\w-]+)","name":"([\w-]+)"/;
const CALL_BYTES = 160;

const BOOKKEEPING = /^\{"type":"(?:file-history-|api-request|queue-operation"|last-prompt")/;
const ROLE = /"role":"(?:(assistant)"|user"(?:,"content":\[\{"tool_use_id":"([\w-]+)","type":"tool_result",)?)/g;
const BESIDE_MESSAGES = /"attachment":\{"type":"(?!queued_command")|"type":"progress"/;
const DENIAL_WORDS = /want to proceed|hook/i;
const DENIAL_BYTES = 80;

/** What the reader is waiting for. */
export interface Expectations {
  /** Whether the next assistant row matters even if it calls no tool. */
  awaitsReply(): boolean;
  /** How many calls that act have no result yet. */
  openActions(): number;
  isAction(callId: string): boolean;
  /** Whether the call may have failed though its result is no error. */
  needsOutput(callId: string): boolean;
  /** A call to a tool that only looks matters just for its name, in case it is denied. */
  look(callId: string, tool: string): void;
  /** Any other result that is not an error says nothing more, so it is settled unparsed. */
  succeed(callId: string): void;
}

/** Whether an assistant row may call a tool that runs, edits or loads something. */
function mayAct(line: Buffer, reader: Expectations): boolean {
  for (let place = line.indexOf(TOOL_USE); place !== -1; place = line.indexOf(TOOL_USE, place + 1)) {
    if (line.toString('latin1', place - STOP_REASON.length, place) === STOP_REASON) continue;
    const [, callId, tool] = CALL.exec(line.toString('latin1', place, place + CALL_BYTES)) ?? [];
    if (!callId || !tool || ACTING_TOOLS.has(tool)) return true;
    reader.look(callId, tool);
  }
  return false;
}

export function needsParsing(line: Buffer, reader: Expectations): boolean {
  const head = line.toString('latin1', 0, HEAD_BYTES);
  if (BOOKKEEPING.test(head)) return false;
  // A row's first nested object says what it is. A progress row has messages too, but further in.
  ROLE.lastIndex = head.indexOf('{', 1);
  if (!head.endsWith('"message":', ROLE.lastIndex)) return !BESIDE_MESSAGES.test(head);
  const role = ROLE.exec(head);
  if (role?.[1]) return reader.awaitsReply() || mayAct(line, reader);
  const callId = role?.[2];
  if (callId === undefined || reader.needsOutput(callId)) return true;

  const isAction = reader.isAction(callId);
  // One row may hold the results of several calls.
  const mayHoldMore = reader.openActions() > (isAction ? 1 : 0);
  const contentStart = ROLE.lastIndex;
  const isInHead = contentStart + DENIAL_BYTES <= head.length;
  const mayMatter = isAction || !isInHead || DENIAL_WORDS.test(head.slice(contentStart, contentStart + DENIAL_BYTES));
  if (mayHoldMore || (mayMatter && line.includes(IS_ERROR, contentStart))) return true;
  reader.succeed(callId);
  return false;
}
