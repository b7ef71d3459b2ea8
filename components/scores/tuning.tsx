import type { Advice } from '@/lib/scores/advice';
import type { Tuning } from '@/lib/signals/kinds/tuning';
import type { KindState } from '@/lib/signals/proposals/kind-states';
import type { Result } from '@/lib/views/result';
import { ActionButton } from '../ui/action-button';
import { Callout } from '../ui/callout';
import { SingleClicks } from '../ui/single-clicks';
import { Table, Td, Th } from '../ui/table';
import { Time } from '../ui/time';

interface TuningAdviceProps {
  advice: Advice[];
  kinds: KindState[];
  tune(kind: string, tuning: Tuning): Promise<Result>;
  untune(kind: string): Promise<Result>;
}

const describe = ({ threshold, strict }: Tuning) => `${threshold} sessions${strict ? ' and a close match' : ''}`;

function Replays({ advice: { kind, replays } }: { advice: Advice }) {
  return (
    <details className="mt-2">
      <summary className="w-fit text-muted">Replay at each threshold</summary>
      <div className="mt-2 max-w-md">
        <Table label={`Replay of ${kind}`} className="bg-surface">
          <thead>
            <tr>
              <Th>Sessions</Th>
              <Th numeric>Accepted</Th>
              <Th numeric>Missed</Th>
            </tr>
          </thead>
          <tbody>
            {replays.map(({ threshold, accepted, proposed, missed }) => (
              <tr key={threshold}>
                <Td>{threshold}</Td>
                <Td numeric>{`${accepted} of ${proposed}`}</Td>
                <Td numeric>{missed}</Td>
              </tr>
            ))}
          </tbody>
        </Table>
      </div>
    </details>
  );
}

/** Recommendations for noisy kinds, and the tunings that the owner has applied. */
export function TuningAdvice({ advice, kinds, tune, untune }: TuningAdviceProps) {
  const tuned = kinds.filter(({ tuning, nextTuning }) => nextTuning || tuning.strict || tuning.threshold > 3);
  if (advice.length + tuned.length === 0) return null;
  return (
    <SingleClicks aria-label="Tuning" className="flex flex-col gap-2">
      {advice.map((item) => (
        <Callout key={item.kind} tone="warn">
          <div className="flex flex-wrap items-start justify-between gap-3">
            <div className="flex-1 basis-60">
              <p className="font-medium">{`${item.kind} is noisy: you accepted ${item.accepted} of ${item.verdicts}`}</p>
              <p>{item.evidence} A change starts next Monday.</p>
            </div>
            <ActionButton
              action={tune.bind(null, item.kind, item.tuning)}
              done={`${item.kind} is tuned from next Monday`}
            >
              {item.action}
            </ActionButton>
          </div>
          <Replays advice={item} />
        </Callout>
      ))}
      {tuned.map(({ id, tuning, nextTuning }) => (
        <Callout key={id}>
          <div className="flex flex-wrap items-start justify-between gap-3">
            <p>
              <span className="font-medium">{id}</span> needs {describe(nextTuning ?? tuning)}
              {nextTuning && (
                <>
                  {' '}
                  from <Time at={nextTuning.from} as="day" />
                </>
              )}
              .
            </p>
            <ActionButton
              size="sm"
              className="-my-1"
              action={untune.bind(null, id)}
              aria-label={`Undo the tuning of ${id}`}
            >
              Undo
            </ActionButton>
          </div>
        </Callout>
      ))}
    </SingleClicks>
  );
}
