import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError } from '@/lib/base/errors';
import { localDate } from '@/lib/base/weeks';
import { requireKind } from '@/lib/core/pantry/kind';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { adviceOf, describeReplay } from '@/lib/scores/advice';
import { tuneKind, undoTuning } from '@/lib/scores/tune';
import { setKindEnabled } from '@/lib/signals/kinds/enable';
import { type Tuning, tuningOf } from '@/lib/signals/kinds/tuning';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { type JsonOption, print } from '../output';
import { table } from '../table';

interface Options extends JsonOption {
  sessions?: number;
  strict?: boolean;
  unlock?: boolean;
  undo?: boolean;
}

const describeTuning = ({ threshold, strict }: Tuning) => `${threshold} sessions${strict ? ', close matching' : ''}`;

function wantedTuning(pantry: Pantry, kind: string, { sessions, strict }: Options): Tuning {
  const board = logDueOutcomes(pantry);
  if (sessions === undefined && strict === undefined) {
    const advice = adviceOf(board).find((candidate) => candidate.kind === kind);
    if (!advice)
      throw new PantryError(
        'refused',
        `There is no advice for ${kind}. To tune it anyway, give --sessions or --strict.`,
      );
    return advice.tuning;
  }
  const { current, next } = tuningOf(board.outcomes, kind, pantry.now());
  return { threshold: sessions ?? (next ?? current).threshold, strict: strict ?? (next ?? current).strict };
}

function change(pantry: Pantry, kind: string, options: Options): void {
  if (options.undo) undoTuning(pantry, kind);
  else if (options.unlock) setKindEnabled(pantry, kind, true);
  else tuneKind(pantry, kind, wantedTuning(pantry, kind, options));
}

export function define(command: Command): void {
  command
    .argument('[kind]', "apply this kind's advice, or the settings below, from next Monday")
    .option('--sessions <count>', 'the sessions that a pattern needs (3 or more)', Number)
    .option('--strict', 'match more closely')
    .option('--no-strict', 'match as usual')
    .option('--unlock', 'turn the kind on now, ahead of its turn')
    .option('--undo', "take back the kind's latest tuning")
    .option('--json', 'print one JSON value')
    .action((kind: string | undefined, options: Options) => {
      const pantry = openPantry();
      if (kind) change(pantry, requireKind(pantry.kinds, kind).id, options);
      else if (Object.keys(options).some((name) => name !== 'json'))
        throw new PantryError('usage', 'Name the kind to tune.');

      const board = logDueOutcomes(openPantry());
      print(options, { kinds: board.kinds, advice: adviceOf(board) }, ({ kinds, advice }) => {
        const rows = kinds.map(({ id, unlockedAt, tuning, nextTuning }) => [
          id,
          unlockedAt ? 'unlocked' : 'locked',
          describeTuning(tuning) +
            (nextTuning ? `; from ${localDate(Date.parse(nextTuning.from))}: ${describeTuning(nextTuning)}` : ''),
        ]);
        const advised = advice.flatMap(({ kind, accepted, verdicts, action, replays }) => [
          `\n${kind}: ${accepted} of ${verdicts} accepted. ${action}? To apply it: pantry-signals tune ${kind}`,
          ...replays.map((replay) => `  ${describeReplay(replay)}`),
        ]);
        return [...table(['Kind', 'Lock', 'Needs'], rows), ...advised];
      });
    });
}
