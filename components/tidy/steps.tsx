import { Circle, CircleCheck, CircleDot, CircleX, LoaderCircle } from 'lucide-react';
import type { RunView } from '@/lib/tidy/board';
import type { TidyProgress } from '@/lib/tidy/report';
import { Meter } from '../ui/meter';

const STEPS: { step: TidyProgress['step']; title: string }[] = [
  { step: 'check', title: 'Check main' },
  { step: 'regenerate', title: 'Regenerate' },
  { step: 'list', title: 'List what can go' },
  { step: 'remove', title: 'Delete' },
];

const STATES = {
  Done: <CircleCheck className="text-good" />,
  Running: <LoaderCircle className="text-accent motion-safe:animate-spin" />,
  'Waiting for you': <CircleDot className="text-accent" />,
  Stopped: <CircleX className="text-bad" />,
  Failed: <CircleX className="text-bad" />,
  'Not started': <Circle className="text-faint" />,
};

function stateOf({ phase, progress, report }: RunView, index: number): keyof typeof STATES {
  const reached = STEPS.findIndex(({ step }) => step === progress.step);
  // A failure belongs to the last step only if it is that of an added step's command.
  const isAdded = (name: string) => report?.commands.some(({ step, shown }) => step !== null && shown === name);
  const failures = report?.fixes.filter(({ outcome }) => outcome === 'failed') ?? [];
  if (failures.some(({ name }) => STEPS[index]?.step === (isAdded(name) ? 'remove' : 'regenerate'))) return 'Failed';
  if (index < reached) return 'Done';
  if (index > reached) return phase === 'asking' ? 'Waiting for you' : 'Not started';
  if (phase === 'working') return 'Running';
  return phase === 'failed' || report?.stopped ? 'Stopped' : 'Done';
}

export function Steps({ run }: { run: RunView }) {
  const { name, done = 0, total } = run.progress;
  return (
    <div className="flex flex-col gap-3">
      <ol aria-label="Steps" className="grid grid-cols-2 gap-3 md:grid-cols-4">
        {STEPS.map(({ step, title }, index) => {
          const state = stateOf(run, index);
          return (
            <li key={step} className="flex gap-2 *:first:mt-0.5">
              {STATES[state]}
              <div>
                <p className="font-medium">{title}</p>
                <p className="text-muted text-xs">{state}</p>
              </div>
            </li>
          );
        })}
      </ol>
      {run.phase === 'working' && name && (
        <div role="status" className="wrap-anywhere flex flex-col gap-1.5 text-muted text-xs">
          {total ? `${done + 1} of ${total}: ${name}` : name}
          {total ? <Meter fraction={done / total} /> : null}
        </div>
      )}
    </div>
  );
}
