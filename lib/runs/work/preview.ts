import { NONE_APPLIES } from '@/lib/lessons/guides/route';
import type { Offer } from '../agent/offers';
import type { RunPlan } from './plan';
import { reachNote } from './reach';

/** A plan in words, the same in a terminal and on a page. */
export interface RunPreview {
  title: string;
  item: string;
  harness: string;
  checks: string[];
  scope: string[];
  terms: { name: string; text: string }[];
  token: string;
}

const named = ({ name, model }: Offer) => `${name}, ${model ?? 'its default model'}`;

export function previewOf({ item, proposal, worker, critic, tiers, caps, base, token }: RunPlan): RunPreview {
  const { goal, checks, scope, guides = [] } = item.contract;
  const cost = worker.capsCost ? `$${caps.costUsd} in all` : `no cap on cost, which ${worker.name} does not tell`;
  const applying = guides.filter((guide) => !guide.startsWith(NONE_APPLIES));
  const limit = reachNote(proposal);
  const terms = {
    ...(limit && { Limit: limit }),
    Checks: checks.length > 0 ? 'Run as you, in a fresh checkout with nothing installed' : 'None, so it cannot land',
    Worker: `${named(worker)}${tiers.length > 0 ? `. After failures: ${tiers.join(', then ')}` : ''}`,
    Rights: `Edits a new worktree from ${base.branch}, and nothing else`,
    Scope: scope.join(', ') || 'Any file',
    ...(applying.length > 0 && { Guides: applying.join(', ') }),
    Critic: `${named(critic)}, read-only${critic.harness === worker.harness ? ' and not independent' : ''}`,
    Sends: `The goal, ${proposal ? "the proposal's quotes, " : ''}the profile, matching lessons and guides, the checks' output and what they read`,
    Caps: `${caps.attempts} attempts, ${caps.minutes} minutes a call, ${caps.checkMinutes} a check, ${cost}`,
  };
  return {
    ...{ title: proposal?.title ?? goal, item: item.id, harness: worker.harness, checks, scope, token },
    terms: Object.entries(terms).map(([name, text]) => ({ name, text })),
  };
}
