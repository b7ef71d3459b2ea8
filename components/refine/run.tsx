import { LoaderCircle, Sparkles } from 'lucide-react';
import type { RefineRun } from '@/lib/views/refine';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { formatCount } from '../ui/format';
import { costInWords, MadeUpNote, Tally } from './parts';

type Failure = NonNullable<RefineRun['failure']>;

const ENDINGS: Record<Failure['kind'], string> = {
  'not-installed': 'The harness is not installed',
  'not-logged-in': 'The harness is not logged in',
  'rate-limited': 'The harness is rate-limited',
  'over-cap': 'Refine reached its cap',
  malformed: 'The answer could not be used, twice',
  stopped: 'Refine was stopped',
  other: 'Refine failed',
};

function stateInWords({ status, doing, failure }: RefineRun): string {
  if (status === 'over') return failure ? ENDINGS[failure.kind] : 'Refine has finished';
  if (status === 'stopping') return 'Stopping…';
  if (!doing) return 'Getting the first packet ready…';
  if (doing.isRetry) return 'The answer was malformed. Asking once more…';
  return doing.step === 'find'
    ? `Reading ${formatCount(doing.count, 'session')}…`
    : `Writing ${formatCount(doing.count, 'proposal')}…`;
}

function State({ run }: { run: RefineRun }) {
  return (
    <p role="status" className="mr-auto flex min-w-0 items-center gap-2 font-medium">
      {run.status === 'over' ? <Sparkles /> : <LoaderCircle className="motion-safe:animate-spin" />}
      {stateInWords(run)}
    </p>
  );
}

interface RunProps {
  run: RefineRun;
  onStop(): void;
}

/** Stands over the inbox from the yes until the summary has been seen. */
export function RunStrip({ run, onShow, onStop }: RunProps & { onShow(): void }) {
  return (
    <section
      aria-label="Refine"
      className="flex shrink-0 items-center gap-1.5 border-b bg-accent-soft py-1.5 pr-2 pl-4"
    >
      <State run={run} />
      {run.status === 'running' && (
        <Button size="sm" onClick={onStop}>
          Stop
        </Button>
      )}
      <Button size="sm" onClick={onShow}>
        {run.status === 'over' ? 'Summary' : 'Progress'}
      </Button>
    </section>
  );
}

function FailureNote({ failure: { kind, message } }: { failure: Failure }) {
  return (
    <Callout role="alert" tone={kind === 'stopped' || kind === 'over-cap' ? 'neutral' : 'bad'}>
      {kind !== 'stopped' && <p>{message}</p>}
      <p>What was finished is kept, and the next run goes on from there.</p>
    </Callout>
  );
}

interface RunDialogProps extends RunProps {
  onAgain(): void;
  onSetAside(): void;
  onClose(): void;
}

export function RunDialog({ run, onStop, onAgain, onSetAside, onClose }: RunDialogProps) {
  const { status, refiner, tally, failure, proposal, packets } = run;
  const isOver = status === 'over';
  const who = `${refiner.name} (${refiner.model ?? 'its default model'})`;
  const spent = `${formatCount(run.tokens, 'token')} in ${formatCount(packets, 'packet')}${costInWords(run.costUsd)}`;
  const isUnchanged = proposal && packets > 0 && tally.rewritten + tally.merged + tally.setAside === 0;
  return (
    <Dialog
      open
      onClose={onClose}
      title={isOver ? stateInWords(run) : 'Refining'}
      description={refiner.madeUp ? 'No tokens are used.' : `${who} has used ${spent}.`}
      footer={
        <>
          {!isOver && (
            <Button className="mr-auto" aria-disabled={status === 'stopping'} onClick={onStop}>
              Stop
            </Button>
          )}
          {isOver && tally.setAside > 0 && <Button onClick={onSetAside}>See what was set aside</Button>}
          {isOver && failure && <Button onClick={onAgain}>Go on</Button>}
          <Button variant={isOver ? 'primary' : 'secondary'} onClick={onClose}>
            {isOver ? 'Done' : 'Run in the background'}
          </Button>
        </>
      }
    >
      {refiner.madeUp && <MadeUpNote />}
      {!isOver && <State run={run} />}
      {failure && <FailureNote failure={failure} />}
      {isOver && isUnchanged && <p>The draft stays as it was.</p>}
      <Tally tally={tally} />
    </Dialog>
  );
}
