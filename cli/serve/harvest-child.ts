import { on } from 'node:events';
import type { Progress } from '@/harvest/ingest/progress';
import { type HarvestReport, harvest } from '@/harvest/run/harvest';
import { openHarvestPantry } from '@/harvest/run/harvest-pantry';
import { messageOf } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { lastHarvest } from '@/lib/history/last-harvest';

export interface HarvestOrder {
  mayPutOff: boolean;
}

/** `digest` differs from the last harvest's when pages have something new to show. */
export type Ending = { report: HarvestReport; digest: string; isPutOff: boolean } | { failure: string };
export type ChildMessage = { progress: Progress } | { hasEarlyProposals: true } | Ending;

const PROGRESS_EVERY_MS = 100;

/** A send fails only when the server is gone. The harvest is then worth finishing all the same. */
function send(message: ChildMessage): void {
  process.send?.(message, () => {});
}

async function harvestOnce({ mayPutOff }: HarvestOrder): Promise<Ending> {
  let last = { stage: '', at: 0 };
  function onProgress(progress: Progress) {
    if (progress.stage === last.stage && performance.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, at: performance.now() };
    send({ progress });
  }
  let isPutOff = false;
  function onPutOff() {
    isPutOff = true;
  }
  const pantry = openHarvestPantry();
  const report = await harvest(pantry, {
    onProgress,
    onEarlyProposals: () => send({ hasEarlyProposals: true }),
    ...(mayPutOff && { onPutOff }),
  });
  return { report, digest: stableId(JSON.stringify({ ...lastHarvest(pantry), at: null })), isPutOff };
}

/** A harvest for each order of the server that forked this process, until it hangs up. */
export async function harvestForServer(): Promise<void> {
  if (!process.connected) return;
  for await (const [order] of on(process, 'message', { close: ['disconnect'] }))
    send(await harvestOnce(order).catch((error: unknown) => ({ failure: messageOf(error) })));
}
