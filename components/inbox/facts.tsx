import type { ReactNode } from 'react';
import type { ProposalView, Share } from '@/lib/views/inbox/view';
import { formatCount, formatNumber } from '../ui/format';
import { Link } from '../ui/link';
import { Meter } from '../ui/meter';
import { ProjectName } from '../ui/project-name';
import { Time } from '../ui/time';
import { daysLeftInWords, StatusBadge } from './status';
import { SightingsTimeline } from './timeline';

const MOST_SHARES = 4;

function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="mb-1.5 font-medium text-muted text-xs">{label}</dt>
      <dd className="flex flex-col gap-1.5">{children}</dd>
    </div>
  );
}

function Line({ label, children }: { label: string; children: ReactNode }) {
  return (
    <p className="flex justify-between gap-3 text-xs">
      <span className="text-muted">{label}</span> {children}
    </p>
  );
}

function Shares({
  shares,
  total,
  nameOf,
}: {
  shares: Share<string | null>[];
  total: number;
  nameOf(name: string): ReactNode;
}) {
  return (
    <>
      {shares.slice(0, MOST_SHARES).map(({ name, count }) => (
        <p key={name ?? ''} className="flex items-center gap-2 text-xs">
          <span className="mr-auto truncate" title={name ?? undefined}>
            {name === null ? 'No project' : nameOf(name)}
          </span>
          <Meter fraction={count / total} className="w-10 shrink-0" />
          <span className="min-w-4 text-right text-muted tabular-nums">{formatNumber(count)}</span>
        </p>
      ))}
      {shares.length > MOST_SHARES && <p className="text-muted text-xs">and {shares.length - MOST_SHARES} more</p>}
    </>
  );
}

function StatusNote({ proposal }: { proposal: ProposalView }) {
  const { kind, queuedBecause, snoozedUntil, decidedAt, reason, appliedAt } = proposal;
  if (snoozedUntil) {
    return (
      <>
        Back on <Time at={snoozedUntil} as="day" />. Its days are paused.
      </>
    );
  }
  if (queuedBecause === 'thin')
    return 'A true habit, but your agent found nothing to add to its title. You can decide it all the same.';
  if (queuedBecause === 'inbox-full') return 'Waiting for room in the inbox. You can decide it now all the same.';
  if (queuedBecause === 'kind-locked') {
    return (
      <>
        Waiting until {kind} unlocks. Decide it now, or{' '}
        <Link href="/settings#kinds" className="link">
          turn {kind} on
        </Link>
        .
      </>
    );
  }
  if (!decidedAt) return 'With no verdict by then, it counts as ignored.';
  return (
    <>
      Decided on <Time at={decidedAt} />. {reason && `Reason: ${reason}. `}
      {appliedAt && (
        <>
          Applied on <Time at={appliedAt} />.
        </>
      )}
    </>
  );
}

export function Facts({ proposal }: { proposal: ProposalView }) {
  const { daysLeft, sightings, firstSeen, lastSeen } = proposal;
  return (
    <dl className="grid @3xl:grid-cols-1 grid-cols-2 content-start gap-6">
      <Fact label="Status">
        <p className="flex flex-wrap items-center gap-2">
          <StatusBadge status={proposal.status} snoozedUntil={proposal.snoozedUntil} />
          {daysLeft !== null && daysLeftInWords(daysLeft)}
        </p>
        <p className="wrap-anywhere text-muted text-xs leading-4.5">
          <StatusNote proposal={proposal} />
        </p>
      </Fact>
      <Fact label={formatCount(sightings, 'sighting')}>
        <SightingsTimeline timeline={proposal.timeline} />
        {firstSeen && (
          <Line label="First seen">
            <Time at={firstSeen} as="relative" />
          </Line>
        )}
        {lastSeen && (
          <Line label="Last seen">
            <Time at={lastSeen} as="relative" />
          </Line>
        )}
      </Fact>
      <Fact label="Projects">
        <Shares shares={proposal.byProject} total={sightings} nameOf={(project) => <ProjectName project={project} />} />
      </Fact>
      <Fact label="Harnesses">
        <Shares shares={proposal.byHarness} total={sightings} nameOf={String} />
      </Fact>
    </dl>
  );
}
