import { compareText, uniqueBy } from '@/lib/base/collections';
import { sessionKey } from '@/lib/history/sessions/key';
import type { Verdict } from '../outcomes/outcome';
import type { Change } from './change';
import type { Cost } from './cost';

export type Status = 'queued' | 'open' | Verdict;

/** A short fixed list, so that reasons can be counted. */
export const REJECTION_REASONS = {
  'not-a-pattern': 'Not a real pattern',
  'wrongly-grouped': 'Unrelated quotes',
  'already-covered': 'Already covered',
  'not-worth-it': 'Not worth it',
  'no-longer-needed': 'No longer needed',
} as const;

export const DRAFTERS = ['harvest', 'refine'] as const;

/** One sighting: a pattern in one session. */
export interface Evidence {
  signal: string;
  session: string;
  harness: string;
  project: string | null;
  /** The prompt's own time, ISO. */
  at: string;
  /** Empty for a private project. */
  quote: string;
  scripted: boolean;
}

/** What the owner can edit in a plan file. `change` and its `name` are in the front matter, `draft` under "Change". */
export const PLAN_PARTS = ['title', 'why', 'name', 'change', 'draft', 'quotes', 'finish'] as const;
export type PlanPart = (typeof PLAN_PARTS)[number];

/** What a proposal's plan file says. */
export interface ProposalPlan {
  id: string;
  kind: string;
  title: string;
  /** A title that quotes nobody. */
  gist: string;
  /** `null` for user scope. */
  project: string | null;
  /** ISO. */
  created: string;
  /** The owner whose sessions it came from. */
  author: string;
  /** What one sighting is worth beside other patterns' sightings; about 1. */
  weight: number;
  /** Why the quotes were grouped. */
  why: string;
  change: Change;
  /** The draft says no more than the title. Older plans lack this and the next two. */
  thin?: boolean;
  /** What wrote the draft. */
  by?: (typeof DRAFTERS)[number];
  cost?: Cost;
  /** The commands in a model's draft that no session ran and the project does not define. */
  unverified?: string[];
  /** Oldest first. */
  evidence: Evidence[];
  /** With any part edited, the plan is never drafted again. Unknown for a file that has no checksums. */
  editedByHand?: PlanPart[];
  /** The owner's text under "Change", where it is not what `change` gives. */
  ownDraft?: string;
  ownFinishLine?: string;
}

/** A plan together with what the outcome log says about it. Times are ISO. */
export interface Proposal extends ProposalPlan {
  thin: boolean;
  /** What it needs in place of `apply`, or `null`. */
  needs: string | null;
  by: (typeof DRAFTERS)[number];
  cost: Cost;
  /** The plan file. */
  file: string;
  status: Status;
  /** `thin` where refine found a true habit, and nothing to write beyond its title. */
  queuedBecause: 'kind-locked' | 'inbox-full' | 'thin' | null;
  /** Scripted runs together count as one. */
  sessions: number;
  harnesses: string[];
  projects: string[];
  /** The Markdown that `apply` writes: the owner's version after an edit. */
  draft: string;
  /** Of the plan file's title and draft, where the owner edited those. */
  handEditSums?: { title?: string; draft?: string };
  /** Whether the owner gave its title or draft with a verdict. */
  isReworded: boolean;
  /** The proposals that were merged into it. */
  merged: { id: string; title: string }[];
  shownAt: string | null;
  snoozedUntil: string | null;
  /** Until it counts as ignored. `null` unless it is open. */
  daysLeft: number | null;
  decidedAt: string | null;
  reason: string | null;
  appliedAt: string | null;
  /** The skill that the owner says carries it out. */
  linkedSkill: string | null;
  /** The id of its last outcome line, or `''`. An action that names an older one is refused as a repeat. */
  revision: string;
}

export function isAccepted({ status }: { status: Status }): boolean {
  return status === 'accepted' || status === 'edited';
}

export function isUndecided({ status }: { status: Status }): boolean {
  return status === 'open' || status === 'queued';
}

export function countSessions(sightings: readonly { harness: string; session: string; scripted: boolean }[]): number {
  return new Set(sightings.map(({ harness, session, scripted }) => (scripted ? '' : sessionKey(harness, session))))
    .size;
}

export function oldestFirst(evidence: readonly Evidence[]): Evidence[] {
  return evidence.toSorted((a, b) => compareText(a.at, b.at) || compareText(a.signal, b.signal));
}

/** One sighting for each session, oldest first. Of two in one session, the earlier in the list stays. */
export function onePerSession(evidence: readonly Evidence[]): Evidence[] {
  return oldestFirst(uniqueBy(evidence, ({ harness, session }) => sessionKey(harness, session)));
}
