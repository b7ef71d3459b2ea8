'use client';

import { Callout } from '../ui/callout';
import { cn } from '../ui/cn';
import { formatPercent } from '../ui/format';
import { Meter } from '../ui/meter';
import { useLive } from './live';

export function HarvestProgress({ className }: { className?: string }) {
  const { harvest } = useLive();
  if (!harvest) return null;
  return (
    <div
      role="progressbar"
      aria-label={harvest.label}
      aria-valuenow={harvest.fraction === null ? undefined : Math.round(harvest.fraction * 100)}
      className={cn('flex flex-col gap-1.5 text-muted text-xs', className)}
    >
      <p className="flex justify-between gap-2">
        {harvest.label}
        <span className="tabular-nums">{harvest.fraction !== null && formatPercent(harvest.fraction)}</span>
      </p>
      <Meter fraction={harvest.fraction ?? 0} className="bg-line-strong" />
    </div>
  );
}

export function WatchStatus() {
  const { isConnected, failure } = useLive();
  const isWell = isConnected && !failure;
  return (
    <p className="mr-auto flex items-center gap-2 px-2 text-muted text-xs max-md:hidden">
      <span className={cn('size-1.5 rounded-full', isWell ? 'bg-good' : 'bg-bad')} />
      {isWell ? 'Watching' : 'Not updating'}
    </p>
  );
}

export function LiveProblem({ className }: { className?: string }) {
  const { isConnected, failure } = useLive();
  if (isConnected && !failure) return null;
  return (
    <Callout role="alert" tone={isConnected ? 'bad' : 'warn'} className={className}>
      {isConnected
        ? `The last harvest failed, so this may be out of date. ${failure}`
        : 'The server has stopped. Start pantry-signals again, and this page will catch up.'}
    </Callout>
  );
}
