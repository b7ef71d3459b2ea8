import type { ReactNode } from 'react';
import type { Origins, TallyView } from '@/lib/views/refine';
import { Callout } from '../ui/callout';
import { formatCount, formatNumber } from '../ui/format';
import { useProjectName } from '../ui/project-name';

export const NOTHING_TO_DO = 'Nothing is left to read or write. Come back after a few more sessions.';

export function MadeUpNote() {
  return (
    <Callout tone="accent">
      This is the demo: no model is started, nothing is sent, and the answers are made up.
    </Callout>
  );
}

export function FactList({ children }: { children: ReactNode }) {
  return <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-5 gap-y-1.5">{children}</dl>;
}

export function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}

/** Goes inside a `FactList`. `children` go on from the size. */
export function OriginFacts({ origins, children }: { origins: Origins; children?: ReactNode }) {
  const nameOf = useProjectName();
  return (
    <>
      <Fact label="Projects">{origins.projects.map(nameOf).join(', ') || 'None'}</Fact>
      <Fact label="Typed in">{origins.harnessNames.join(', ')}</Fact>
      <Fact label="Size">
        About {formatCount(Number(origins.tokens.toPrecision(2)), 'token')}
        {children}
      </Fact>
    </>
  );
}

const COUNTS = { found: 'Found', merged: 'Merged', setAside: 'Set aside', rewritten: 'Rewritten' } as const;

export function Tally({ tally }: { tally: TallyView }) {
  return (
    <div className="flex flex-col gap-2">
      <dl className="grid grid-cols-2 gap-2 sm:grid-cols-4">
        {(Object.keys(COUNTS) as (keyof typeof COUNTS)[]).map((key) => (
          <div key={key} className="rounded-lg border px-3 py-2">
            <dt className="text-muted text-xs">{COUNTS[key]}</dt>
            <dd className="font-semibold text-lg tabular-nums">{formatNumber(tally[key])}</dd>
          </div>
        ))}
      </dl>
      {tally.queued > 0 && (
        <p className="text-muted text-xs">
          True habits with nothing to write, now in the queue: {formatNumber(tally.queued)}.
        </p>
      )}
      {tally.dropped.map(({ why, count }) => (
        <p key={why} className="text-muted text-xs">
          Dropped {formatNumber(count)}: {why}.
        </p>
      ))}
    </div>
  );
}

/** Ends a phrase. Not every harness tells a cost. */
export const costInWords = (costUsd: number | null) => (costUsd === null ? '' : `, $${costUsd.toFixed(2)}`);
