import type { Change } from '@/lib/signals/proposals/change';
import type { Cost } from '@/lib/signals/proposals/cost';
import type { ProposalPlan } from '@/lib/signals/proposals/proposal';

/** Where a pattern showed. A pattern may have several in one session; the first becomes that session's signal. */
export interface Occurrence {
  /** Names the source record and the part of it, such as a prompt's id and clause. The signal's id is made from it. */
  source: string;
  /** For an occurrence that is a line of the ledger already: that line's id. */
  signal?: string;
  harness: string;
  session: string;
  /** Epoch milliseconds. */
  at: number;
  /** The pattern in a few neutral words, for the ledger: no names, paths or pasted text. */
  pattern: string;
  /** The owner's matching clause, or one line on what happened. */
  quote: string;
  /** The quote as a proposal shows it, where that takes another look at the prompt. */
  quoteInContext?(): string;
  /** What it took this one time. A proposal's cost is the sum over all its occurrences. */
  cost?: Cost;
}

export interface Draft {
  /** A clean imperative in the owner's words. */
  title: string;
  /** A title that quotes nobody, for private projects. */
  gist: string;
  /** Why the quotes were grouped, in one sentence. */
  why: string;
  /** What one sighting is worth, by typing saved and by how sure the grouping is; about 1. */
  weight: number;
  change: Change;
  /** It says no more than its title, and ranks below the drafts that do. */
  thin?: boolean;
  /** By default, the harvest. */
  by?: ProposalPlan['by'];
  unverified?: string[];
  /** A model holds it to be a habit, and has yet to say whether what the owner has covers it. */
  isVetted?: boolean;
}

export interface Pattern {
  occurrences: Occurrence[];
  /**
   * Called only for a pattern that is promoted, with the occurrences that it may draw words from.
   * `null` keeps its signals but proposes nothing.
   */
  draft(occurrences: readonly Pick<Occurrence, 'source'>[], project: string | null): Draft | null;
}
