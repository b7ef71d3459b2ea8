import type { Db } from '@/db/connection';

/** A command or an edit of the agent's. */
export interface AgentStep {
  id: string;
  harness: string;
  at: number;
  type: 'command' | 'edit';
  subject: string;
  failed: boolean | null;
  /** A failed command's output. */
  detail: string | null;
}

type Row = [
  id: string,
  harness: string,
  at: number,
  type: AgentStep['type'],
  subject: string,
  failed: number | null,
  detail: string | null,
];

/** Returns a function that gives a session's steps from its first failure on; none if nothing failed. */
export function stepReader(db: Db): (session: string) => AgentStep[] {
  const query = db.$client
    .prepare<{ session: string }, Row>(
      `select id, harness, at, type, subject, failed, detail from events
       where session = :session and type in ('command', 'edit')
         and at >= (select min(at) from events where session = :session and failed)
       order by at, seq`,
    )
    .raw();
  return (session) =>
    query.all({ session }).map(([id, harness, at, type, subject, failed, detail]) => ({
      id,
      harness,
      at,
      type,
      subject,
      failed: failed === null ? null : failed === 1,
      detail,
    }));
}
