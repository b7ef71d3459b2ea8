'use client';

import { Bar, BarChart, Tooltip, XAxis, YAxis } from 'recharts';
import type { ScoreReport } from '@/lib/views/score-report';
import { ChartFrame } from '../charts/chart-frame';
import { axisProps, tooltipProps } from '../charts/theme';
import { Card } from '../ui/card';
import { Meter } from '../ui/meter';
import { Section } from '../ui/page';

const VERDICTS = [
  { label: 'accepted', colour: 'var(--color-chart-3)' },
  { label: 'edited', colour: 'var(--color-chart-1)' },
  { label: 'rejected', colour: 'var(--color-chart-4)' },
  { label: 'ignored', colour: 'var(--color-chart-5)' },
] as const;

const ROW_HEIGHT = 32;

function Reasons({ reasons }: Pick<ScoreReport, 'reasons'>) {
  const most = Math.max(...reasons.map(({ count }) => count));
  return (
    <Card>
      <h3 className="font-medium">Why you rejected</h3>
      {reasons.length === 0 && <p className="text-muted text-xs">You have rejected nothing.</p>}
      <ul className="mt-3 flex flex-col gap-2">
        {reasons.map(({ kind, reason, count }) => (
          <li key={`${kind} ${reason}`} className="grid grid-cols-[4rem_1fr_5rem_1.5rem] items-center gap-3">
            <span className="text-muted">{kind}</span> {reason}{' '}
            <Meter fraction={count / most} className="text-chart-4" />
            <span className="text-right tabular-nums">{count}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Verdicts({ scores, reasons }: Pick<ScoreReport, 'scores' | 'reasons'>) {
  const judged = scores.filter(({ verdicts }) => verdicts > 0);
  const table = {
    columns: ['Kind', ...VERDICTS.map(({ label }) => label)],
    rows: judged.map((score) => [score.kind, ...VERDICTS.map(({ label }) => score[label])]),
  };
  return (
    <Section title="Verdicts">
      <div className="grid gap-3 lg:grid-cols-2">
        <ChartFrame title="Verdict mix" legend={[...VERDICTS]} table={table} height={(judged.length + 1) * ROW_HEIGHT}>
          <BarChart
            data={judged}
            layout="vertical"
            barSize={14}
            margin={{ top: 0, right: 8, left: 0, bottom: 0 }}
            title="Verdicts by kind"
          >
            <XAxis type="number" allowDecimals={false} {...axisProps} />
            <YAxis type="category" dataKey="kind" width={56} {...axisProps} />
            <Tooltip {...tooltipProps} />
            {VERDICTS.map(({ label, colour }) => (
              <Bar key={label} dataKey={label} stackId="verdicts" fill={colour} isAnimationActive={false} />
            ))}
          </BarChart>
        </ChartFrame>
        <Reasons reasons={reasons} />
      </div>
    </Section>
  );
}
