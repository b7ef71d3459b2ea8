import type { Packet } from '@/harvest/refine/packets/packet';
import { answerPacket, nextPacket, type RefineOptions } from '@/harvest/run/refine/packets';
import type { Happening } from '@/lib/harness/store';
import { Timeline } from './timeline';

/** One preference, in words that the harvest cannot group. */
export const ASKING = [
  'what is still missing here?',
  'Is that finished, or only the happy path?',
  'tell me which parts you skipped',
];
export const TITLE = 'Say what is left to do';

/** The short id of the first line of a packet that holds this text. */
export function idOf({ prompt }: Pick<Packet, 'prompt'>, text: string, letter = 'p'): string {
  const start = new RegExp(`^(?:==== )?(${letter}\\d+)\\b`);
  const line = prompt.split('\n').find((one) => start.test(one.trim()) && one.includes(text));
  const id = start.exec(line?.trim() ?? '')?.[1];
  if (!id) throw new Error(`The packet has no ${letter} line with "${text}".`);
  return id;
}

export function cite(packet: Pick<Packet, 'prompt'>, quotes: readonly string[], more: object = {}) {
  const prompts = quotes.map((quote) => ({ id: idOf(packet, quote), quote }));
  return { kind: 'loop', title: TITLE, gist: 'List the remaining work', prompts, ...more };
}

/** A timeline in which a test plays the model. */
export class Refining extends Timeline {
  async say(texts: readonly string[], after: Happening[] = [], cwd?: string): Promise<string[]> {
    const ids = [];
    for (const text of texts) ids.push(await this.session([text, ...after], { cwd }));
    return ids;
  }

  async packet(options?: RefineOptions): Promise<Packet> {
    const packet = await nextPacket(this.pantry, options);
    if (!packet) throw new Error('There is no packet.');
    return packet;
  }

  async answer(step: Packet['step'], reply: (packet: Packet) => object) {
    const packet = await this.packet();
    if (packet.step !== step) throw new Error(`The next packet is ${packet.step}, not ${step}.`);
    return answerPacket(this.pantry, packet.id, JSON.stringify(reply(packet)));
  }

  find(patterns: (packet: Packet) => object[] = () => []) {
    return this.answer('find', (packet) => ({ patterns: patterns(packet) }));
  }

  /** Answers for the packet's first pattern. */
  write(entry: object) {
    return this.answer('write', () => ({ drafts: [{ id: 'w1', ...entry }] }));
  }
}
