import prettyBytes from 'pretty-bytes';
import type { OnProgress, Progress } from '@/harvest/ingest/progress';

const WIDTH = 24;
const REDRAW_MS = 80;
const CLEAR_LINE = '\r\x1b[2K';
const LABELS = { reading: 'Reading transcripts', detecting: 'Finding patterns', writing: 'Writing the record' };

function lineOf({ stage, done, total }: Progress): string {
  const filled = total === 0 ? WIDTH : Math.min(WIDTH, Math.round((done / total) * WIDTH));
  const amount = stage === 'reading' ? ` ${prettyBytes(done)} of ${prettyBytes(total)}` : '';
  return `${'█'.repeat(filled)}${'░'.repeat(WIDTH - filled)} ${LABELS[stage]}${amount}`;
}

/** Runs `work` under a progress bar, if stderr is a terminal. It draws as it is told, since a busy harvest starves timers. */
export async function withProgressBar<T>(work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  const { stderr } = process;
  if (!stderr.isTTY) return work(() => {});
  let drawn: { stage: Progress['stage']; at: number } | undefined;
  try {
    return await work((progress) => {
      if (drawn?.stage === progress.stage && performance.now() - drawn.at < REDRAW_MS) return;
      drawn = { stage: progress.stage, at: performance.now() };
      // A line that wraps could not be cleared.
      stderr.write(CLEAR_LINE + lineOf(progress).slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    if (drawn) stderr.write(CLEAR_LINE);
  }
}
