'use client';

import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { ErrorWeek } from '@/lib/lessons/judge/repeat-rate';
import { ChartFrame } from '../charts/chart-frame';
import { axisProps, gridProps, seriesColour, tooltipProps } from '../charts/theme';
import { Card } from '../ui/card';
import { formatCount, formatNumber, formatPercent } from '../ui/format';
import { Section } from '../ui/page';
import { formatTime } from '../ui/time';

function describeRate({ covered, errors }: Pick<ErrorWeek, 'covered' | 'errors'>): string {
  if (errors === 0) return 'no errors';
  return `${formatPercent(covered / errors)} (${formatNumber(covered)} of ${formatCount(errors, 'error')})`;
}

function Chart({ weeks }: { weeks: ErrorWeek[] }) {
  const rows = weeks.map((week) => ({ ...week, name: formatTime(Date.parse(week.week), 'day', 'UTC') }));
  const latest = rows.findLast(({ errors }) => errors > 0);
  return (
    <ChartFrame
      title="Repeat errors by week"
      description={latest && `Week of ${latest.name}: ${describeRate(latest)}`}
      table={{
        columns: ['Week of', 'Errors', 'Already covered', 'Rate'],
        rows: rows.map(({ name, errors, covered, rate }) => [
          name,
          errors,
          covered,
          rate === null ? '–' : formatPercent(rate),
        ]),
      }}
    >
      <BarChart data={rows} margin={{ top: 8, right: 4, bottom: 0, left: 0 }}>
        <CartesianGrid {...gridProps} />
        <XAxis dataKey="name" {...axisProps} />
        <YAxis width={40} domain={[0, 1]} tickFormatter={formatPercent} {...axisProps} />
        <Tooltip {...tooltipProps} formatter={(_rate, _name, { payload }) => describeRate(payload)} />
        {/* A week at zero keeps a sliver, which tells it from a week with no errors. */}
        <Bar
          dataKey="rate"
          name="Already covered"
          fill={seriesColour(0)}
          radius={[3, 3, 0, 0]}
          maxBarSize={36}
          minPointSize={(_value, index) => (rows[index]?.errors ? 2 : 0)}
          isAnimationActive={false}
        />
      </BarChart>
    </ChartFrame>
  );
}

export function RepeatChart({ weeks }: { weeks: ErrorWeek[] }) {
  return (
    <Section
      title="Repeat-error rate"
      description="The share of errors that a lesson already covered. Lower is better."
    >
      {weeks.length > 0 ? (
        <Chart weeks={weeks} />
      ) : (
        <Card className="py-8 text-center text-muted">No command failed in the sessions of the last twelve weeks.</Card>
      )}
    </Section>
  );
}
