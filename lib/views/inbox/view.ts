import { isAppliedSkillGone } from '@/lib/apply/applied-in';
import { groupBy } from '@/lib/base/collections';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { costInWords } from '@/lib/signals/proposals/cost';
import { nameOf } from '@/lib/signals/proposals/draft';
import { whyNothingToWrite } from '@/lib/signals/proposals/needs';
import { type Evidence, type Proposal, REJECTION_REASONS } from '@/lib/signals/proposals/proposal';
import { harnessName } from '../facets';
import { type Timeline, timelineOf } from './timeline';

export interface Quote extends Evidence {
  harnessName: string;
}

export interface Share<Name> {
  name: Name;
  count: number;
}

type Unshown = 'evidence' | 'change' | 'file' | 'author' | 'weight' | 'gist' | 'projects' | 'harnesses';

/** A proposal as a page shows it. Its size does not grow with the evidence. */
export interface ProposalView extends Omit<Proposal, Unshown> {
  /** "A new skill". */
  changeName: string;
  /** "failed in 63 sessions, about 40 minutes". */
  costInWords: string;
  /** It was applied, and the skill has been deleted since. */
  isSkillGone: boolean;
  /** Some of the sightings, newest first. */
  quotes: Quote[];
  sightings: number;
  firstSeen: string | null;
  lastSeen: string | null;
  timeline: Timeline;
  byProject: Share<string | null>[];
  byHarness: Share<string>[];
}

function sharesOf<Name>(evidence: readonly Evidence[], nameOfOne: (sighting: Evidence) => Name): Share<Name>[] {
  const shares = [...groupBy(evidence, nameOfOne)].map(([name, sightings]) => ({ name, count: sightings.length }));
  return shares.sort((a, b) => b.count - a.count);
}

/** A reason from the short list in its words, and any other as it was typed. */
export function reasonInWords(reason: string): string {
  return Object.entries(REJECTION_REASONS).find(([id]) => id === reason)?.[1] ?? reason;
}

/** It names the page's buttons, where the CLI names a command. */
function needsOnPage({ change }: Proposal): string | null {
  const why = whyNothingToWrite(change);
  const next = change.type === 'tidy-step' ? 'Use “Tidy up”.' : '“Make me a prompt” hands that to your agent.';
  return why && `${why} ${next}`;
}

export function viewOf(pantry: Pantry, proposal: Proposal, quoted: readonly Evidence[]): ProposalView {
  const { evidence, change, file, author, weight, gist, projects, harnesses, ...shown } = proposal;
  const times = evidence.map(({ at }) => Date.parse(at));
  return {
    ...shown,
    reason: shown.reason && reasonInWords(shown.reason),
    needs: needsOnPage(proposal),
    changeName: nameOf(change),
    costInWords: costInWords(proposal),
    isSkillGone: isAppliedSkillGone(pantry, proposal),
    quotes: quoted.map((sighting) => ({ ...sighting, harnessName: harnessName(pantry, sighting.harness) })),
    sightings: evidence.length,
    firstSeen: evidence.at(0)?.at ?? null,
    lastSeen: evidence.at(-1)?.at ?? null,
    timeline: timelineOf(times, pantry.now()),
    byProject: sharesOf(evidence, ({ project }) => project),
    byHarness: sharesOf(evidence, ({ harness }) => harnessName(pantry, harness)),
  };
}
