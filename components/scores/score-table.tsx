import type { Score } from '@/lib/scores/scores';
import type { KindState } from '@/lib/signals/proposals/kind-states';
import type { ScoreReport, Split } from '@/lib/views/score-report';
import { Badge } from '../ui/badge';
import { formatCount, formatNumber, formatPercent } from '../ui/format';
import { ProjectName } from '../ui/project-name';
import { Table, Td, Th } from '../ui/table';
import { Time } from '../ui/time';

const ENOUGH_VERDICTS = 5;

function Figure({ value, counts }: { value: string; counts: string }) {
  return (
    <span className="whitespace-nowrap tabular-nums">
      <span className="inline-block min-w-10 font-medium">{value}</span>{' '}
      <span className="text-muted max-sm:block max-sm:text-xs">{counts}</span>
    </span>
  );
}

const None = ({ children }: { children: string }) => <span className="whitespace-nowrap text-muted">{children}</span>;

function Precision({ score: { precision, interval, accepted, edited, verdicts } }: { score: Score }) {
  if (precision === null) return <None>No verdicts</None>;
  return (
    <>
      <Figure value={formatPercent(precision)} counts={`${accepted + edited} of ${verdicts}`} />{' '}
      {verdicts < ENOUGH_VERDICTS && <Badge>too early</Badge>}
      {interval && (
        <p className="text-muted text-xs sm:whitespace-nowrap">
          <span className="whitespace-nowrap">95% interval:</span>{' '}
          <span className="whitespace-nowrap">{interval.map(formatPercent).join(' to ')}</span>
        </p>
      )}
    </>
  );
}

function FireRate({ score: { fireRate, signals, sessions, state } }: { score: Score }) {
  if (state === 'unknown' && signals === 0) return <span className="whitespace-nowrap text-bad">Could not read</span>;
  if (fireRate === null) return <None>No sessions</None>;
  return (
    <Figure value={fireRate.toFixed(2)} counts={`${formatNumber(signals)} in ${formatCount(sessions, 'session')}`} />
  );
}

function StateBadge({ score: { state, locked } }: { score: Score }) {
  const tone = ({ ok: 'good', silent: 'warn', idle: 'neutral', unknown: 'bad' } as const)[state];
  return locked && state !== 'unknown' ? <Badge>locked</Badge> : <Badge tone={tone}>{state}</Badge>;
}

function State({ score }: { score: Score }) {
  const { state, lastSignalAt } = score;
  return (
    <>
      <StateBadge score={score} />
      <p className="whitespace-nowrap text-muted text-xs">
        {state === 'unknown' && 'A source could not be read'}
        {state === 'idle' && 'No sessions in 14 days'}
        {(state === 'ok' || state === 'silent') &&
          (lastSignalAt ? (
            <>
              Fired <Time at={lastSignalAt} as="relative" />
            </>
          ) : (
            'Never fired'
          ))}
      </p>
    </>
  );
}

export function ScoreTable({ scores, by, kinds }: { scores: ScoreReport['split']; by?: Split; kinds: KindState[] }) {
  return (
    <Table label="Scores">
      <thead>
        <tr>
          <Th>Kind</Th>
          {by && <Th className="capitalize">{by}</Th>}
          <Th>Precision</Th>
          <Th>Fire rate</Th>
          <Th>Ignored for 14 days</Th>
          <Th>State</Th>
        </tr>
      </thead>
      <tbody>
        {scores.map((score) => (
          <tr key={`${score.kind} ${by && score[by]}`}>
            <Td className={by ? undefined : 'md:min-w-48'}>
              <p className="font-medium">{score.kind}</p>
              {/* On a phone the last column is out of sight. */}
              {score.state !== 'ok' && (
                <p aria-hidden className="md:hidden">
                  <StateBadge score={score} />
                </p>
              )}
              {!by && (
                <p className="max-w-72 text-muted text-xs max-md:hidden">
                  {kinds.find(({ id }) => id === score.kind)?.notices}
                </p>
              )}
            </Td>
            {by && (
              <Td title={score[by] ?? undefined}>
                {score.detector ??
                  score.harnessName ??
                  (score.project ? <ProjectName project={score.project} /> : 'No project')}
              </Td>
            )}
            <Td>
              <Precision score={score} />
            </Td>
            <Td>
              <FireRate score={score} />
            </Td>
            <Td>
              {score.ignoreRate === null ? (
                <None>No verdicts</None>
              ) : (
                <Figure value={formatPercent(score.ignoreRate)} counts={`${score.ignored} of ${score.verdicts}`} />
              )}
            </Td>
            <Td>
              <State score={score} />
            </Td>
          </tr>
        ))}
        {scores.length === 0 && (
          <tr>
            <Td colSpan={6} className="text-muted">
              No signal or verdict yet.
            </Td>
          </tr>
        )}
      </tbody>
    </Table>
  );
}
