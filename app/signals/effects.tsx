import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { describeEffect } from '@/lib/effect/describe';
import { effectsOf } from '@/lib/effect/effect';
import type { Pantry } from '@/lib/pantry/pantry';
import type { Board } from '@/lib/proposals/board';

/** What followed each of the shown proposals that was accepted, drawn, by id. */
export function drawEffects(pantry: Pantry, board: Board, shown: readonly { id: string }[]): Record<string, ReactNode> {
  const proposals = board.proposals.filter(({ id }) => shown.some((other) => other.id === id));
  const effects = effectsOf(pantry, { ...board, proposals });
  const drawn: Record<string, ReactNode> = {};
  for (const proposal of proposals) {
    const effect = effects.get(proposal.id);
    if (!effect) continue;
    const { summary, nextStep } = describeEffect(proposal, effect);
    drawn[proposal.id] = (
      <Callout>
        {summary} {nextStep}
      </Callout>
    );
  }
  return drawn;
}
