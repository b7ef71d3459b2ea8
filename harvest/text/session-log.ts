import type { Db } from '@/db/connection';
import { prepared } from '@/db/prepared';
import type { AgentEvent, Said } from '@/lib/history/episodes/episode';
import { type Clause, clausesOf } from './clauses';

export interface Prompt extends Said {
  clauses: Clause[];
}

export type { AgentEvent };

/** What was typed and done in one session, oldest first. */
export interface SessionLog {
  session: string;
  prompts: Prompt[];
  events: AgentEvent[];
  /** The commands and edits among the events. */
  steps: AgentEvent[];
}

type PromptRow = [id: string, harness: string, at: number, form: Prompt['form'], text: string];
type EventRow = [string, string, number, AgentEvent['type'], string, number | null, string | null, AgentEvent['by']];

const PROMPTS = 'select id, harness, at, form, text from prompts where session = ? order by at, seq';
const EVENTS =
  'select id, harness, at, type, subject, failed, detail, "by" from events where session = ? order by at, seq';

function toPrompt([id, harness, at, form, text]: PromptRow): Prompt {
  return { id, harness, at, form, text, clauses: form === 'command' ? [] : clausesOf(text) };
}

function toEvent([id, harness, at, type, subject, failed, detail, by]: EventRow): AgentEvent {
  return { id, harness, at, type, subject, failed: failed === null ? null : failed === 1, detail, by };
}

export function readSessionLog(db: Db, session: string): SessionLog {
  const prompts = prepared<PromptRow>(db, PROMPTS).raw().all(session).map(toPrompt);
  const events = prepared<EventRow>(db, EVENTS).raw().all(session).map(toEvent);
  return { session, prompts, events, steps: events.filter(({ type }) => type === 'command' || type === 'edit') };
}
