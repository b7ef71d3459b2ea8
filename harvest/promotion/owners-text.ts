import { mapTexts } from '@/lib/base/files/map-texts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactText } from '@/lib/core/privacy/redact';
import { changeSchema } from '@/lib/signals/proposals/change';
import type { ProposalPlan } from '@/lib/signals/proposals/proposal';

/**
 * The parts of a plan that the owner edited. They lose secrets and denied words, but no name is masked and nothing is
 * cut: the owner chose these words for this file. Those that are made of quotes are left out unless `mayQuote`.
 */
export function ownersText(
  pantry: Pantry,
  plan: ProposalPlan,
  { mayQuote }: { mayQuote: boolean },
): Partial<ProposalPlan> {
  const { title, why, change, ownDraft, ownFinishLine, editedByHand: parts = [] } = plan;
  const redact = (text: string) => redactText(pantry, text);
  const redactedChange = changeSchema.safeParse(mapTexts(change, redact)).data;
  // A skill's name follows its title.
  const isOwnChange = parts.includes('change') || parts.includes('title');
  const evidence = () => plan.evidence.map((sighting) => ({ ...sighting, quote: redact(sighting.quote) }));
  return {
    ...(parts.includes('title') && { title: redact(title) }),
    ...(ownDraft && { ownDraft: redact(ownDraft) }),
    ...(ownFinishLine && { ownFinishLine: redact(ownFinishLine) }),
    ...(mayQuote && parts.includes('why') && { why: redact(why) }),
    ...(mayQuote && isOwnChange && redactedChange && { change: redactedChange }),
    ...(mayQuote && parts.includes('quotes') && { evidence: evidence() }),
  };
}
