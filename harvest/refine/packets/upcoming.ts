import { PantryError } from '@/lib/base/errors';
import { requireProposal } from '@/lib/signals/proposals/list';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { linesOfType } from '@/lib/signals/refined/log';
import { batchesOf, findPacket } from './find';
import type { Material, RefineScope } from './material';
import { BYTES_PER_TOKEN, estimateTokens, type Packet } from './packet';
import { dueForWriting, isWritable, writePacket } from './write';

/** Of prompts or episodes. A model reads this much with care, and it fits any model's window beside the rest. */
const MOST_BYTES = { find: 90_000, write: 60_000 };
/** Find stops at this share of the cap, so that what it found can still be written. */
const FIND_SHARE = 0.4;

function chosenProposal({ board, proposals }: Material, id: string): Proposal {
  const whole = requireProposal(board, id);
  const proposal = proposals.find((one) => one.id === whole.id);
  if (!proposal)
    throw new PantryError(
      'refused',
      `The sessions behind ${id} are private or not on this machine, so nothing is sent.`,
    );
  if (!isWritable(proposal))
    throw new PantryError('refused', `You have edited or decided ${id}, and your version stands. Undo that first.`);
  return proposal;
}

/** The packets in their order, as they stand now. An answer to one changes those after it. */
export async function* upcomingPackets(
  material: Material,
  scope: RefineScope,
  maxTokens: number,
): AsyncGenerator<Packet> {
  const bytesFor = (step: Packet['step']) => Math.min(MOST_BYTES[step], (maxTokens * BYTES_PER_TOKEN) / 4);
  let due = scope.proposal === undefined ? dueForWriting(material) : [chosenProposal(material, scope.proposal)];
  async function* writes() {
    while (due.length > 0) {
      const packet = await writePacket(material, due, bytesFor('write'));
      due = due.filter(({ id }) => !Object.values(packet.tasks).some(({ proposal }) => proposal === id));
      yield packet;
    }
  }

  const answered = linesOfType(material.results.lines, 'packet');
  const sinceWrite = answered.slice(answered.findLastIndex(({ step }) => step === 'write') + 1);
  let spentFinding = sinceWrite.reduce((sum, { tokens }) => sum + tokens, 0);
  const wasWriting = answered.length > 0 && sinceWrite.length === 0;
  if (wasWriting || scope.proposal !== undefined) yield* writes();
  if (scope.proposal !== undefined) return;
  for (const batch of batchesOf(material, bytesFor('find'))) {
    if (spentFinding >= maxTokens * FIND_SHARE) yield* writes();
    const packet = await findPacket(material, batch);
    spentFinding += estimateTokens(packet.prompt);
    yield packet;
  }
  yield* writes();
}
