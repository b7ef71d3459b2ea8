import { BrushCleaning, Lock } from 'lucide-react';
import type { Score } from '@/lib/scores/scores';
import type { Overview } from '@/lib/views/inbox/overview';
import { RefineButtons } from '../refine/buttons';
import { Badge } from '../ui/badge';
import { cn } from '../ui/cn';
import { formatCount, formatNumber, formatPercent } from '../ui/format';
import { Link, LinkButton } from '../ui/link';
import { PageTitle } from '../ui/page-title';
import { Time } from '../ui/time';
import { Findings } from './findings';
import { KindLabel } from './kind-label';

const CELL = 'flex h-7 items-center gap-2.5 whitespace-nowrap px-4 text-xs -outline-offset-2 hover:bg-subtle';

function KindState({ score: { state, locked } }: { score: Score }) {
  if (state === 'unknown') return <Badge tone="bad">could not read</Badge>;
  if (state === 'silent') return <Badge tone="warn">silent</Badge>;
  if (locked) return <span className="font-normal text-muted">locked</span>;
  return state === 'idle' && <span className="font-normal text-muted">idle</span>;
}

function Rate({ label, value, counts }: { label: string; value: string | null; counts: string }) {
  return (
    <span className="flex gap-1.5 text-muted tabular-nums">
      <span>{label}</span> {value && <span className="font-medium text-ink">{value}</span>} <span>{counts}</span>
    </span>
  );
}

function KindScore({ score }: { score: Score }) {
  const { kind, locked, precision, accepted, edited, verdicts, fireRate, signals, sessions } = score;
  return (
    <Link
      href="/scores"
      title="Precision is the share of proposals that you kept. Fire rate is signals per session."
      className={CELL}
    >
      <span className={cn('flex h-5 items-center justify-between gap-2 font-medium', locked && 'text-muted')}>
        <KindLabel kind={kind} /> <KindState score={score} />
      </span>
      <Rate
        label="Precision"
        value={precision === null ? null : formatPercent(precision)}
        counts={precision === null ? 'no verdicts' : `${accepted + edited} of ${verdicts}`}
      />
      <Rate
        label="Fire rate"
        value={fireRate === null ? null : fireRate.toFixed(2)}
        counts={fireRate === null ? 'no sessions' : `${formatNumber(signals)} in ${formatNumber(sessions)}`}
      />
    </Link>
  );
}

/** Kinds that the owner has not met yet share one quiet cell. */
function LockedKinds({ scores }: { scores: Score[] }) {
  return (
    <Link href="/settings#kinds" className={cn(CELL, 'text-muted')}>
      <span className="flex h-5 items-center gap-1.5">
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

function Costliest({ proposals }: { proposals: Overview['costliest'] }) {
  return (
    <section aria-label="Costing you most" className="px-4 pb-2.5">
      <h2 className="mb-1 font-medium text-muted text-xs">Costing you most</h2>
      <ol className="flex gap-1.5 overflow-x-auto">
        {proposals.map(({ id, title, cost }) => (
          <li key={id} className="w-1/3 min-w-60 max-sm:min-w-80">
            <Link
              href={`/signals/${id}`}
              title={`${title}: ${cost}`}
              className="block rounded-lg border px-3 py-1.5 -outline-offset-2 hover:bg-subtle"
            >
              <span dir="auto" className="block truncate font-medium">
                {title}
              </span>
              <span className="block truncate text-xs leading-5 first-letter:uppercase">{cost}</span>
            </Link>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function InboxOverview({ overview, setAside }: { overview: Overview; setAside: number }) {
  const { since, newProposals, costliest, saved, findings, scores } = overview;
  const unmet = scores.filter(({ locked, verdicts }) => locked && verdicts === 0);
  const met = scores.filter((score) => !unmet.includes(score));
  return (
    <div>
      <div className="flex min-h-12 flex-wrap items-center gap-1.5 py-2 pr-2 pl-4">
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
          {saved && <p className="font-medium text-good">{saved}</p>}
        </div>
        <div className="flex flex-wrap items-center gap-1.5">
          <RefineButtons setAside={setAside} />
          <LinkButton href="/tidy" variant="ghost" size="sm">
            <BrushCleaning />
            Tidy up
          </LinkButton>
        </div>
      </div>
      {costliest.length > 0 && <Costliest proposals={costliest} />}
      {findings.length > 0 && <Findings findings={findings} />}
      <ul aria-label="Scores by kind" className="flex border-t max-lg:overflow-x-auto lg:flex-wrap">
        {met.map((score) => (
          <li key={score.kind}>
            <KindScore score={score} />
          </li>
        ))}
        {unmet.length > 0 && (
          <li>
            <LockedKinds scores={unmet} />
          </li>
        )}
      </ul>
    </div>
  );
}
