import type { Progress } from '@/harvest/ingest/progress';
import { type HarvestReport, harvest } from '@/harvest/run/harvest';
import { openHarvestPantry } from '@/harvest/run/harvest-pantry';
import { readTotals } from '@/harvest/run/totals';
import { messageOf } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { lastHarvest } from '@/lib/history/last-harvest';

/** `digest` differs from the last harvest's when pages have something new to show. */
export type Ending = { report: HarvestReport; digest: string; isPutOff: boolean } | { failure: string };
export type ChildMessage = { progress: Progress } | Ending;

const PROGRESS_EVERY_MS = 100;

/** A send fails only when the server is gone. The harvest is then worth finishing all the same. */
function send(message: ChildMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

/** One harvest, in a process that the server forked. */
export async function harvestForServer(mayPutOff: boolean): Promise<void> {
  let last = { stage: '', at: 0 };
  function sendProgress(progress: Progress) {
    if (progress.stage === last.stage && performance.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, at: performance.now() };
    void send({ progress });
  }

  try {
    const pantry = openHarvestPantry();
    let isPutOff = false;
    const putOff = () => {
      isPutOff = true;
    };
    const report = await harvest(pantry, sendProgress, mayPutOff ? putOff : undefined);
    const digest = stableId(JSON.stringify({ ...lastHarvest(pantry), at: null }), readTotals(pantry).lastSave);
    await send({ report, digest, isPutOff });
  } catch (error) {
    await send({ failure: messageOf(error) });
  }
}
