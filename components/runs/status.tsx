import type { Refusal } from '@/lib/runs/merge/policy';
import type { ListedRun } from '@/lib/runs/report';
import type { ItemStatus } from '@/lib/runs/state/backlog-file';
import { Badge, type Tone } from '../ui/badge';
import { Callout } from '../ui/callout';
import { Code } from '../ui/code';
import { formatCount } from '../ui/format';
import { Link } from '../ui/link';
import { ProjectName } from '../ui/project-name';
import { Time } from '../ui/time';

type Status = ListedRun['status'] | ItemStatus;

const TONES: Partial<Record<Status, Tone>> = {
  running: 'accent',
  leased: 'accent',
  review: 'warn',
  blocked: 'bad',
  landed: 'good',
};

export function StatusBadge({ status }: { status: Status }) {
  return <Badge tone={TONES[status]}>{status}</Badge>;
}

export function RunFacts({ run }: { run: ListedRun }) {
  const { tokens, costUsd } = run.spent;
  return (
    <>
      <ProjectName project={run.project} /> · {run.harness} · {formatCount(run.attempts, 'attempt')} ·{' '}
      {formatCount(tokens, 'token')}
      {costUsd !== null && ` · ${run.isCostPartial ? 'at least ' : ''}$${costUsd.toFixed(2)}`} ·{' '}
      <Time at={run.startedAt} as="relative" />
      {run.contract.guides && ` · guides: ${run.contract.guides.join(', ')}`}
      {run.proposal && (
        <>
          {' · '}
          <Link href={`/signals/${run.proposal}`} className="underline">
            proposal
          </Link>
        </>
      )}
    </>
  );
}

/** Where a run stands, and what that asks of the owner. */
export function RunStatusNote({ run, refusals }: { run: ListedRun; refusals: Refusal[] }) {
  const { status, reason, question, landing, pullRequest, base, branch } = run;
  if (status === 'running') return <Callout tone="accent">It is running, and goes on if you close this page.</Callout>;
  if (status === 'discarded') return <Callout>Discarded. Its commits are kept.</Callout>;
  if (landing) {
    return (
      <Callout tone="good">
        Landed{landing.unattended && ' unattended'}{' '}
        {landing.pullRequest ? 'as a pull request:' : `on ${base.branch} as`}{' '}
        <Code>{landing.pullRequest ?? landing.commit.slice(0, 7)}</Code>
      </Callout>
    );
  }
  if (status !== 'review') {
    return (
      <Callout tone={status === 'blocked' ? 'bad' : 'neutral'}>
        <p className="font-medium">{status === 'blocked' ? `Blocked. ${question}` : 'Stopped. Its work is kept.'}</p>
        <p className="whitespace-pre-wrap">{reason}</p>
      </Callout>
    );
  }
  if (pullRequest) {
    return (
      <Callout tone="accent">
        It lands when its pull request is merged: <Code>{pullRequest}</Code>
      </Callout>
    );
  }
  if (refusals.length === 0) {
    return (
      <Callout tone="good">
        Every check passed, and the critic has no blocker. Landing merges <Code>{branch}</Code> into{' '}
        <Code>{base.branch}</Code>
      </Callout>
    );
  }
  return (
    <Callout tone="warn">
      <p className="font-medium">It cannot land.</p>
      {refusals.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
    </Callout>
  );
}
