import { PantryError } from '@/lib/base/errors';
import { iso } from '@/lib/base/time';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { commitOutcomes } from '@/lib/signals/proposals/commit';
import { appendRefined } from '@/lib/signals/refined/log';
import { loadMaterial } from '../packets/material';
import { estimateTokens } from '../packets/packet';
import { clearPending, readPending } from '../packets/pending';
import { checkFindAnswer } from './find';
import { Findings } from './findings';
import type { Tally } from './tally';
import { checkWriteAnswer } from './write';

export interface Spent {
  tokens: number;
  costUsd: number | null;
}

/** Checks a reply and stores what passes. A malformed one throws `invalid`, and its packet goes on waiting. */
export function acceptAnswer(pantry: Pantry, id: string, reply: string, spent?: Spent): Tally {
  return withLock(pantry, 'record', () => {
    const packet = readPending(pantry)?.packet;
    if (packet?.id !== id)
      throw new PantryError(
        'conflict',
        `No packet "${id}" is waiting. It was answered or replaced, or what may be sent has changed. Ask for the next packet.`,
      );
    const findings = new Findings(loadMaterial(pantry, {}), id);
    if (packet.step === 'find') checkFindAnswer(findings, packet, reply);
    else checkWriteAnswer(findings, packet, reply);

    const { tokens, costUsd } = spent ?? { tokens: estimateTokens(packet.prompt + reply), costUsd: null };
    const answeredAt = iso(pantry.now());
    appendRefined(pantry, [
      ...findings.lines,
      { type: 'packet', step: packet.step, answeredAt, tokens, costUsd: costUsd ?? undefined },
    ]);
    clearPending(pantry);
    commitOutcomes(pantry, () => findings.outcomes);
    return findings.tally;
  });
}
