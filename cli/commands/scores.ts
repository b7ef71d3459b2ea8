import path from 'node:path';
import { type Command, Option } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { counted, percent } from '@/lib/base/wording/counts';
import { lastHarvest } from '@/lib/history/last-harvest';
import { adviceOf } from '@/lib/scores/advice';
import { type Grouping, type Score, scoresByDetector, scoresOf } from '@/lib/scores/scores';
import { describeNextUnlock } from '@/lib/signals/proposals/kind-states';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { refineSpending } from '@/lib/signals/refined/log';
import { type JsonOption, print, styled, warnOf } from '../output';
import { NOTHING_READ } from '../proposals/describe';
import { describeSpending } from '../refine/describe';
import { table } from '../table';

type Split = Grouping | 'detector';

const HEADINGS = { project: 'Project', harness: 'Harness', detector: 'Detector' };

function precisionText({ precision, interval, accepted, edited, verdicts }: Score): string {
  if (precision === null) return 'no verdicts';
  return `${percent(precision)} (${accepted + edited} of ${verdicts}${interval ? `; likely ${interval.map(percent).join(' to ')}` : ''})`;
}

function fireRateText({ fireRate, signals, sessions }: Score): string {
  return fireRate === null ? 'no sessions' : `${fireRate.toFixed(2)} (${signals} in ${counted(sessions, 'session')})`;
}

function scoreTable(scores: Score[], by?: Split): string[] {
  const rows = scores.map((score) => [
    score.kind,
    ...(by ? [path.basename(score[by] ?? 'none')] : []),
    precisionText(score),
    fireRateText(score),
    score.state === 'unknown'
      ? 'unknown: a source could not be read'
      : `${score.state}${score.locked ? ', locked' : ''}`,
  ]);
  return table(['Kind', ...(by ? [HEADINGS[by]] : []), 'Precision', 'Fire rate', 'State'], rows);
}

export function define(command: Command): void {
  command
    .addOption(new Option('--by <grouping>', 'split each kind').choices(Object.keys(HEADINGS)))
    .option('--json', 'print one JSON value')
    .action((options: JsonOption & { by?: Split }) => {
      const pantry = openPantry();
      const board = logDueOutcomes(pantry);
      warnOf(board.problems);
      if (!lastHarvest(pantry) && board.plans.length === 0) console.error(NOTHING_READ);
      const nextUnlock = describeNextUnlock(board.kinds, 'To turn it on now: pantry-signals tune <kind> --unlock');
      const { by } = options;
      print(options, by === 'detector' ? scoresByDetector(pantry, board) : scoresOf(pantry, board, by), (scores) => [
        ...scoreTable(scores, by),
        ...(by === 'detector' ? [`\nRefine has used ${describeSpending(refineSpending(pantry))}.`] : []),
        ...(nextUnlock ? [styled('dim', `\n${nextUnlock}`)] : []),
        ...adviceOf(board).map(({ kind, action, evidence }) =>
          styled('yellow', `\n${kind}: ${action}? ${evidence} To apply it: pantry-signals tune ${kind}`),
        ),
      ]);
    });
}
