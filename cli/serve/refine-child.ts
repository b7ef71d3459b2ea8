import { once } from 'node:events';
import { DROP_REASONS, type DropReason, type Tally } from '@/harvest/refine/answers/tally';
import { estimateTokens } from '@/harvest/refine/packets/packet';
import { openPantry } from '@/harvest/run/open-pantry';
import { askerFor } from '@/harvest/run/refine/model';
import { answerPacket, nextPacket } from '@/harvest/run/refine/packets';
import { previewRefine } from '@/harvest/run/refine/preview';
import { type RefineSummary, runRefine } from '@/harvest/run/refine/run';
import { messageOf, PantryError } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { harnessName } from '@/lib/views/facets';
import type { FromChild, JobInput, JobName, JobOutput, RunState, TallyView } from '@/lib/views/refine';

const send = (message: FromChild<JobName>) => new Promise((resolve) => process.send?.(message, resolve));

const namesOf = (pantry: Pantry, harnesses: string[]) => harnesses.map((id) => harnessName(pantry, id));

function tallyView({ dropped, ...counts }: Tally): TallyView {
  const drops = Object.entries(dropped).map(([reason, count]) => ({ why: DROP_REASONS[reason as DropReason], count }));
  return { ...counts, dropped: drops };
}

function stateOf(summary: RefineSummary, doing: RunState['doing']): RunState {
  const { packets, tokens, costUsd, failure } = summary;
  return { doing, tally: tallyView(summary), packets, tokens, costUsd, failure };
}

type JobHandler<Name extends JobName> = (
  pantry: Pantry,
  input: JobInput<Name>,
  stop: AbortSignal,
) => Promise<JobOutput<Name>>;

const JOBS: { [Name in JobName]: JobHandler<Name> } = {
  async preview(pantry, choice) {
    const { harnesses, ...preview } = await previewRefine(pantry, choice);
    return { ...preview, harnessNames: namesOf(pantry, harnesses) };
  },
  async packet(pantry, choice) {
    const packet = await nextPacket(pantry, choice);
    if (!packet) return null;
    const { id, step, prompt, projects, harnesses } = packet;
    return { id, step, prompt, projects, harnessNames: namesOf(pantry, harnesses), tokens: estimateTokens(prompt) };
  },
  answer: async (pantry, { id, reply }) => tallyView(await answerPacket(pantry, id, reply)),
  async run(pantry, { refiner, agreed }, stop) {
    stop.throwIfAborted();
    let hasSent = false;
    // Before the first packet it may be waiting for a lock, and there is nothing to sum up.
    stop.addEventListener('abort', () => hasSent || process.exit());
    const summary = await runRefine(pantry, askerFor(pantry, refiner), agreed, {
      signal: stop,
      onProgress({ soFar, ...doing }) {
        hasSent = true;
        void send({ progress: stateOf(soFar, doing) });
      },
    });
    return stateOf(summary, null);
  },
};

/** One of refine's jobs, in a process that the server forked. The first message names it. */
export async function refineForServer<Name extends JobName>(): Promise<void> {
  // Nothing is spent once the server has gone: exiting ends the harness too.
  process.once('disconnect', () => process.exit());
  const stop = new AbortController();
  process.on('message', (message) => message === 'stop' && stop.abort());
  const [{ name, input }] = (await once(process, 'message')) as [{ name: Name; input: JobInput<Name> }];
  try {
    await send({ ok: true, value: await JOBS[name](openPantry(), input, stop.signal) });
  } catch (error) {
    await send({ ok: false, message: messageOf(error), code: error instanceof PantryError ? error.code : undefined });
  }
  process.disconnect();
}
