import type { ReactNode } from 'react';
import { LinkChangeButton } from '@/components/inbox/link-change';
import { EffectView } from '@/components/scores/effect';
import { Card } from '@/components/ui/card';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { describeEffect } from '@/lib/scores/effect/describe';
import { effectsOf } from '@/lib/scores/effect/effect';
import type { ProposalBoard } from '@/lib/signals/proposals/board';

/** What followed each of the shown proposals that was accepted, drawn, by id. */
export function drawEffects(
  pantry: Pantry,
  board: ProposalBoard,
  shown: readonly { id: string }[],
): Record<string, ReactNode> {
  const proposals = board.proposals.filter(({ id }) => shown.some((other) => other.id === id));
  const effects = effectsOf(pantry, { ...board, proposals });
  const drawn: Record<string, ReactNode> = {};
  for (const proposal of proposals) {
    const effect = effects.get(proposal.id);
    if (!effect) continue;
    drawn[proposal.id] = (
      <Card className="bg-subtle py-3">
        <EffectView effect={effect} {...describeEffect(proposal, effect)}>
          {!proposal.appliedAt && <LinkChangeButton id={proposal.id} title={proposal.title} />}
        </EffectView>
      </Card>
    );
  }
  return drawn;
}
