import type { Progress } from '@/harvest/ingest/progress';
import { counted, percent } from '@/lib/base/wording/counts';
import { printable, styled } from '../output';
import type { Ending } from './harvest-child';
import type { HarvestListener } from './harvester';
import type { LiveFeed } from './live-feed';

const STAGES: Record<Progress['stage'], string> = {
  reading: 'Reading transcripts',
  detecting: 'Looking for patterns',
  writing: 'Writing proposals',
};
/** A quicker harvest shows no progress, or the page would flicker with every prompt typed elsewhere. */
const LONG_HARVEST_MS = 1500;
const CLEAR_LINE = '\r\u001b[K';

function summaryOf(ending: Ending): string {
  if ('failure' in ending) return styled('red', `The harvest failed: ${printable(ending.failure)}`);
  const { total, problems } = ending.report;
  const { sessions, signals, proposals } = total;
  const counts = `${counted(sessions, 'session')}, ${counted(signals, 'signal')}, ${counted(proposals, 'proposal')}.`;
  if (problems.length === 0) return counts;
  return `${counts} ${styled('yellow', `${counted(problems.length, 'problem')}: see Settings.`)}`;
}

/** Shows harvests in the terminal and on open pages. The terminal hears of the first, and later only of changes. */
export function reportTo(feed: LiveFeed): HarvestListener {
  const { stdout } = process;
  let lastSummary: string | undefined;
  let lastStage: string | undefined;
  let startedAt: number | undefined;
  feed.showProgress({ label: STAGES.reading, fraction: null });

  return {
    progress({ stage, done, total }) {
      startedAt ??= performance.now();
      const isFirst = lastSummary === undefined;
      if (!isFirst && performance.now() - startedAt < LONG_HARVEST_MS) return;
      const fraction = total > 0 ? done / total : null;
      feed.showProgress({ label: STAGES[stage], fraction });
      if (stdout.isTTY) stdout.write(`${CLEAR_LINE}${STAGES[stage]}… ${fraction === null ? '' : percent(fraction)}`);
      else if (isFirst && stage !== lastStage) console.log(`${STAGES[stage]}…`);
      lastStage = stage;
    },

    earlyProposals: () => feed.showEarlyProposals(),
    ended(ending) {
      startedAt = undefined;
      feed.finishHarvest(ending);
      if (stdout.isTTY) stdout.write(CLEAR_LINE);
      const summary = summaryOf(ending);
      if (summary !== lastSummary) console.log(summary);
      lastSummary = summary;
    },
  };
}

/** Holds back what a listener is told until `ready`, and drops it if that fails. */
export function heldUntil(ready: Promise<unknown>, listener: HarvestListener): HarvestListener {
  const later = (tell: () => void) => void ready.then(tell, () => {});
  return {
    progress: (progress) => later(() => listener.progress(progress)),
    earlyProposals: () => later(() => listener.earlyProposals()),
    ended: (ending) => later(() => listener.ended(ending)),
  };
}
