'use client';

import { createContext, type ReactNode, use } from 'react';
import type { Preview } from '@/lib/apply/preview';
import type { Evidence } from '@/lib/signals/proposals/proposal';
import type { Decision, Seen } from '@/lib/signals/proposals/verdict';
import type { ContextTurn } from '@/lib/views/inbox/context';
import type { PromptOffer } from '@/lib/views/inbox/prompt-offer';
import type { ProposalTitle } from '@/lib/views/inbox/titles';
import type { Result } from '@/lib/views/result';
import type { StartActions } from '../runs/actions';

/** Answers with each proposal that it changed, at the revision that an undo has to name. */
type Changing<Args extends unknown[]> = (...args: Args) => Promise<Result<Seen[]>>;

export interface InboxActions {
  runs: StartActions;
  decide: Changing<[decision: Decision]>;
  rejectAll: Changing<[proposals: Seen[], reason?: string]>;
  snooze: Changing<[seen: Seen]>;
  merge: Changing<[seen: Seen, into: string]>;
  dropQuote: Changing<[seen: Seen, signal: string]>;
  undo: Changing<[proposals: Seen[]]>;
  reopen: Changing<[seen: Seen]>;
  apply: Changing<[seen: Seen, token: string]>;
  undoApply: Changing<[id: string]>;
  link: Changing<[id: string, skill?: string]>;
  skills(id: string): Promise<Result<string[]>>;
  preview(id: string): Promise<Result<Preview>>;
  prompt(id: string): Promise<Result<PromptOffer>>;
  titles(): Promise<Result<ProposalTitle[]>>;
  turns(sighting: Pick<Evidence, 'harness' | 'session' | 'at'>): Promise<Result<ContextTurn[]>>;
}

interface Provided {
  actions: InboxActions;
  /** The reasons for a rejection, by id. */
  reasons: Record<string, string>;
}

const InboxContext = createContext<Provided | null>(null);

export function InboxProvider({ children, ...provided }: Provided & { children: ReactNode }) {
  return <InboxContext value={provided}>{children}</InboxContext>;
}

export function useInbox(): Provided {
  const provided = use(InboxContext);
  if (!provided) throw new Error('Inbox parts need an InboxProvider above them.');
  return provided;
}
