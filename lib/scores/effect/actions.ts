import { prepared } from '@/db/prepared';
import { openIndex } from '@/lib/core/pantry/index-db';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { AgentEvent } from '@/lib/history/episodes/episode';
import { sessionKey } from '@/lib/history/sessions/key';

/** A command or an edit. `detail` is the output of a command that failed. */
export type PastAction = Pick<AgentEvent, 'at' | 'type' | 'subject' | 'detail'> & { failed: number | null };

export interface InSession {
  harness: string;
  session: string;
}

export const keyOf = ({ harness, session }: InSession) => sessionKey(harness, session);

/** A command's later lines are a script or a message. */
const ACTIONS = `
  select at, type, substr(subject, 1, 300) as subject, failed, detail from events
  where session = :session and harness = :harness and type in ('command', 'edit') order by at, seq`;

export type ActionsOf = (where: InSession) => PastAction[];

/** Reads what the agent did in a session, once for all the proposals that ask. */
export function actionReader(pantry: Pantry): ActionsOf {
  const read = new Map<string, PastAction[]>();
  return ({ harness, session }) => {
    const key = sessionKey(harness, session);
    const actions = read.get(key) ?? prepared<PastAction>(openIndex(pantry), ACTIONS).all({ harness, session });
    read.set(key, actions);
    return actions;
  };
}
