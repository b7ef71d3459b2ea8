import { BrushCleaning, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Score } from '@/lib/scores/scores';
import type { Overview } from '@/lib/views/inbox/overview';
import { Badge } from '../ui/badge';
import { cn } from '../ui/cn';
import { formatCount, formatNumber, formatPercent } from '../ui/format';
import { Link, LinkButton } from '../ui/link';
import { PageTitle } from '../ui/page-title';
import { Time } from '../ui/time';
import { Findings } from './findings';
import { KindLabel } from './kind-label';

const CELL = 'flex h-full flex-col gap-0.5 whitespace-nowrap px-4 py-2 text-xs -outline-offset-2 hover:bg-subtle';

function KindState({ score: { state, locked } }: { score: Score }) {
  if (state === 'unknown') return <Badge tone="bad">could not read</Badge>;
  if (state === 'silent') return <Badge tone="warn">silent</Badge>;
  if (locked) return <span className="font-normal text-muted">locked</span>;
  return state === 'idle' && <span className="font-normal text-muted">idle</span>;
}

function Rate({ label, value, counts }: { label: string; value: string | null; counts: ReactNode }) {
  return (
    <span className="flex gap-1.5 text-muted tabular-nums">
      <span className="mr-auto pr-2">{label}</span> {value && <span className="font-medium text-ink">{value}</span>}{' '}
      <span>{counts}</span>
    </span>
  );
}

function KindScore({ score, hasRoom }: { score: Score; hasRoom: boolean }) {
  const { kind, locked, precision, accepted, edited, verdicts, fireRate, signals, sessions } = score;
  return (
    <Link
      href="/scores"
      title="Precision is the share of proposals that you kept. Fire rate is signals per session."
      className={CELL}
    >
      <span className={cn('flex h-5 items-center justify-between gap-2 font-medium', locked && 'text-muted')}>
        <KindLabel kind={kind} className="text-sm" /> <KindState score={score} />
      </span>
      <Rate
        label="Precision"
        value={precision === null ? null : formatPercent(precision)}
        counts={precision === null ? 'no verdicts' : `${accepted + edited} of ${verdicts}`}
      />
      <Rate
        label="Fire rate"
        value={fireRate === null ? null : fireRate.toFixed(2)}
        counts={
          fireRate === null ? (
            'no sessions'
          ) : (
            <>
              {formatNumber(signals)} in {formatNumber(sessions)}
              <span className={hasRoom ? 'max-sm:hidden' : 'hidden'}> sessions</span>
            </>
          )
        }
      />
    </Link>
  );
}

/** Kinds that the owner has not met yet share one quiet cell. */
function LockedKinds({ scores }: { scores: Score[] }) {
  return (
    <Link href="/settings#kinds" className={cn(CELL, 'text-muted')}>
      <span className="flex h-5 items-center gap-1.5 text-sm">
        <Lock className="size-3" /> Unlocks later
      </span>
      <span>{scores.map(({ kind }) => kind).join(', ')}</span>
      <span>
        {formatCount(
          scores.reduce((sum, { signals }) => sum + signals, 0),
          'signal',
        )}{' '}
        logged meanwhile
      </span>
    </Link>
  );
}

export function InboxOverview({ overview: { since, newProposals, findings, scores } }: { overview: Overview }) {
  const unmet = scores.filter(({ locked, verdicts }) => locked && verdicts === 0);
  const met = scores.filter((score) => !unmet.includes(score));
  return (
    <div>
      <div className="flex min-h-12 items-center gap-3 py-2 pr-2 pl-4">
        <div className="mr-auto flex flex-wrap items-baseline gap-x-3">
          <PageTitle className="font-semibold text-lg tracking-tight">Inbox</PageTitle>
          <p className="text-muted">
            {newProposals.length > 0 ? formatCount(newProposals.length, 'new proposal') : 'No new proposals'}
            {since && (
              <>
                {' '}
                since your review on <Time at={since} as="day" />
              </>
            )}
          </p>
        </div>
        <LinkButton href="/tidy" variant="ghost" size="sm">
          <BrushCleaning />
          Tidy up
        </LinkButton>
      </div>
      {findings.length > 0 && <Findings findings={findings} />}
      <ul aria-label="Scores by kind" className="flex divide-x overflow-x-auto border-t">
        {met.map((score) => (
          <li key={score.kind} className={cn('flex-1', unmet.length > 0 && 'max-w-72')}>
            <KindScore score={score} hasRoom={unmet.length > 1} />
          </li>
        ))}
        {unmet.length > 0 && (
          <li className="flex-1">
            <LockedKinds scores={unmet} />
          </li>
        )}
      </ul>
    </div>
  );
}
