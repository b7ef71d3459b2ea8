import { ChartLine } from 'lucide-react';
import type { Metadata } from 'next';
import { Worth } from '@/components/refine/worth';
import { EffectList } from '@/components/scores/effect';
import { ScoreTable } from '@/components/scores/score-table';
import { Trends } from '@/components/scores/trends';
import { TuningAdvice } from '@/components/scores/tuning';
import { Verdicts } from '@/components/scores/verdicts';
import { LinkButton } from '@/components/ui/link';
import { Page, PageHeader, Section } from '@/components/ui/page';
import { EmptyState } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { scoreReport, WEEK_CHOICES } from '@/lib/views/score-report';
import { renderPage } from '../_server/render-page';
import { queryOf, type SearchProps } from '../_server/search-params';
import { tune, untune } from './actions';
import { scoreQuery } from './query';

export const metadata: Metadata = { title: 'Scores' };

const SPLITS = [
  { value: 'kind', label: 'By kind' },
  { value: 'project', label: 'By project' },
  { value: 'harness', label: 'By harness' },
  { value: 'detector', label: 'By detector' },
];

function NothingToScore() {
  return (
    <EmptyState
      icon={<ChartLine />}
      title="Nothing to score yet"
      action={<LinkButton href="/settings">See where it looked</LinkButton>}
    >
      No session has been read. Fire rates appear with your first sessions, and precision with your first verdict.
    </EmptyState>
  );
}

export default async function ScoresPage(props: SearchProps) {
  const query = scoreQuery(await queryOf(props));
  return renderPage('Scores', (pantry) => {
    const { kinds, scores, split, refine, weeks, marks, reasons, advice, effects, nextUnlock } = scoreReport(
      pantry,
      query,
    );
    const isEmpty = scores.every(
      ({ sessions, signals, verdicts, state }) => sessions + signals + verdicts === 0 && state !== 'unknown',
    );
    const charted = scores
      .filter(({ signals, verdicts }, index) => index === 0 || signals + verdicts > 0)
      .map(({ kind }) => kind);
    return (
      <Page>
        <PageHeader
          title="Scores"
          description="Your verdicts score each detector. Precision is the share of proposals that you kept; fire rate is signals per session."
        />
        {isEmpty ? (
          <NothingToScore />
        ) : (
          <>
            <TuningAdvice advice={advice} kinds={kinds} tune={tune} untune={untune} />
            <Section
              title="Detectors"
              actions={<Tabs label="Split" param="by" current={query.by ?? 'kind'} tabs={SPLITS} />}
            >
              {refine && <Worth worth={refine} />}
              <ScoreTable scores={split} by={query.by} kinds={kinds} />
              {nextUnlock && <p className="text-muted text-xs">{nextUnlock}</p>}
            </Section>
            <Trends
              weeks={weeks}
              marks={marks}
              kinds={scores.map(({ kind }) => kind)}
              charted={charted}
              spans={WEEK_CHOICES}
            />
            {scores.some(({ verdicts }) => verdicts > 0) && <Verdicts scores={scores} reasons={reasons} />}
            {effects.length > 0 && <EffectList effects={effects} />}
          </>
        )}
      </Page>
    );
  });
}
