// A dropped quote stays in the plan file, so that an undo is exact. Its words leave the draft whenever that is read.
import { namesItsFile } from './change';
import { totalCost } from './cost';
import type { Evidence, ProposalPlan } from './proposal';
import { withoutWording, wordsOf } from './wording';

/** A draft trims a quote and puts slots in it, so not every word is found again. */
const SHARE_QUOTED = 0.6;
/** The other changes are made from what tools said, and must match that to the letter. */
const MADE_OF_QUOTES = ['skill', 'rule', 'use-existing', 'note', 'tidy-step'];

/** The largest share of a text's words that one of the quotes holds. */
function likenessTo(evidence: readonly Evidence[]): (text: string) => number {
  const quotes = evidence.map(({ quote }) => new Set(wordsOf(quote)));
  return (text) => {
    const words = wordsOf(text);
    const shareIn = (quote: Set<string>) => words.filter((word) => quote.has(word)).length / (words.length || 1);
    return quotes.reduce((most, quote) => Math.max(most, shareIn(quote)), 0);
  };
}

/** A change for all projects is for one, once only that one's quotes are left. */
function narrowedScope({ project, change }: ProposalPlan, left: readonly Evidence[]): string | null {
  if (project !== null || namesItsFile(change)) return project;
  const only = left[0]?.project ?? null;
  return left.every((sighting) => sighting.project === only) ? only : null;
}

/** The plan without these signals' quotes, their part of the cost and scope, and the wording that came from them. */
export function withoutDropped<Plan extends ProposalPlan>(plan: Plan, signals: ReadonlySet<unknown>): Plan {
  const dropped = plan.evidence.filter(({ signal }) => signals.has(signal));
  if (dropped.length === 0) return plan;
  const evidence = plan.evidence.filter(({ signal }) => !signals.has(signal));
  const share = evidence.length / plan.evidence.length;
  const { turns, failures, minutes } = totalCost([plan.cost]);
  const cost = totalCost([{ turns: turns * share, failures: failures * share, minutes: minutes * share }]);
  const rest = { ...plan, project: narrowedScope(plan, evidence), evidence, cost };
  if (!MADE_OF_QUOTES.includes(plan.change.type)) return rest;

  const [inDropped, inKept] = [likenessTo(dropped), likenessTo(evidence)];
  const commands = 'commands' in plan.change ? plan.change.commands : [];
  const mustGo = (text: string) =>
    !commands.includes(text) && inDropped(text) >= SHARE_QUOTED && inDropped(text) > inKept(text);
  const { title, change } = withoutWording(rest, mustGo);
  if (change.type === 'skill' && plan.change.type === 'skill') {
    const { steps, commandsAfter } = plan.change;
    change.commandsAfter = commandsAfter?.map((count) => steps.slice(0, count).filter((step) => !mustGo(step)).length);
  }
  // What the owner wrote by hand stays as it is.
  const edited = plan.editedByHand ?? [];
  return {
    ...rest,
    title: edited.includes('title') ? plan.title : title,
    change: edited.includes('change') || edited.includes('name') ? plan.change : change,
  };
}
