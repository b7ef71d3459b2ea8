'use client';

import { Download } from 'lucide-react';
import { useRef } from 'react';
import { CartesianGrid, Line, LineChart, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import type { Mark, Week } from '@/lib/scores/weekly';
import { ChartFrame } from '../charts/chart-frame';
import { axisProps, gridProps, seriesColour, tooltipProps } from '../charts/theme';
import { Button } from '../ui/button';
import { buttonStyles } from '../ui/button-styles';
import { formatPercent } from '../ui/format';
import { Section } from '../ui/page';
import { Tabs } from '../ui/tabs';
import { formatTime } from '../ui/time';
import { downloadFigure } from './export-svg';

interface TrendsProps {
  weeks: Week[];
  marks: Mark[];
  /** All of them, in order: a kind's place gives it its colour. */
  kinds: string[];
  charted: string[];
  spans: number[];
}

interface Measure {
  title: string;
  description: string;
  /** For when no week has a value. */
  blank: string;
  value(week: Week): number | null;
  /** With its counts. */
  text(week: Week): string;
  tick(value: number): string;
  domain?: [number, number];
}

const PRECISION: Measure = {
  title: 'Precision',
  description: 'Accepted or edited, of all verdicts up to each week',
  blank: 'No verdicts yet. Accept or reject a proposal, and the line starts.',
  value: ({ runningPrecision }) => runningPrecision,
  text: ({ runningPrecision: rate, runningVerdicts: verdicts }) =>
    rate === null ? 'no verdicts' : `${formatPercent(rate)} (${Math.round(rate * verdicts)} of ${verdicts})`,
  tick: formatPercent,
  domain: [0, 1],
};

const FIRE_RATE: Measure = {
  title: 'Fire rate',
  description: 'Signals per session in each week',
  blank: 'No sessions in these weeks.',
  value: ({ fireRate }) => fireRate,
  text: ({ fireRate, signals, sessions }) =>
    fireRate === null ? 'no sessions' : `${fireRate.toFixed(2)} (${signals} in ${sessions})`,
  tick: String,
};

const weekName = (week: unknown) => formatTime(Date.parse(String(week)), 'day', 'UTC');

function Trend({ measure, weeks, marks, kinds, charted }: Omit<TrendsProps, 'spans'> & { measure: Measure }) {
  const names = [...new Set(weeks.map(({ week }) => week))];
  const find = (week: string, kind: string) => weeks.find((row) => row.week === week && row.kind === kind);
  const figure = <T,>(week: string, kind: string, read: (row: Week) => T) => {
    const row = find(week, kind);
    return row ? read(row) : null;
  };
  const colourOf = (kind: string) => seriesColour(kinds.indexOf(kind));
  const marksIn = (week: string) => marks.filter((mark) => mark.week === week);
  const marked = (week: string) =>
    marksIn(week)
      .map(({ kind, label }) => `${kind} ${label.toLowerCase()}`)
      .join(', ');
  const labelOf = (week: string) => [weekName(week), marked(week)].filter(Boolean).join(': ');
  // A tuning starts next Monday, so its mark may lie one week past the figures.
  const ahead = [...new Set(marks.map(({ week }) => week))].filter((week) => week > (names.at(-1) ?? ''));
  const markedWeeks = [...names, ...ahead].filter((week) => marksIn(week).length > 0);

  return (
    <ChartFrame
      title={measure.title}
      description={measure.description}
      height={220}
      blank={weeks.every((week) => measure.value(week) === null) ? measure.blank : undefined}
      legend={charted.map((kind) => ({ label: kind, colour: colourOf(kind) }))}
      notes={markedWeeks.map((week, place) => `${place + 1}. ${labelOf(week)}`)}
      table={{
        columns: ['Week', ...charted],
        rows: names.map((week) => [labelOf(week), ...charted.map((kind) => figure(week, kind, measure.text) ?? '')]),
      }}
    >
      <LineChart
        data={[...names, ...ahead].map((week) => ({ week }))}
        margin={{ top: 28, right: 20, left: 0, bottom: 0 }}
        title={`${measure.title} by week`}
      >
        <CartesianGrid {...gridProps} />
        <XAxis dataKey="week" tickFormatter={weekName} minTickGap={28} {...axisProps} />
        <YAxis domain={measure.domain} tickFormatter={measure.tick} width={40} {...axisProps} />
        <Tooltip
          {...tooltipProps}
          labelFormatter={(week) => `Week of ${labelOf(String(week))}`}
          formatter={(_value, kind, { payload }) => figure(payload.week, String(kind), measure.text)}
        />
        {markedWeeks.map((week, place) => (
          <ReferenceLine
            key={week}
            x={week}
            stroke={colourOf(marksIn(week)[0]?.kind ?? '')}
            strokeDasharray="3 3"
            // Numbers on two rows stay apart where words would not, even in weeks that touch.
            label={{ value: String(place + 1), position: 'top', offset: place % 2 === 0 ? 4 : 16, ...axisProps.tick }}
          />
        ))}
        {charted.map((kind) => (
          <Line
            key={kind}
            name={kind}
            dataKey={({ week }: { week: string }) => figure(week, kind, measure.value)}
            stroke={colourOf(kind)}
            strokeWidth={2}
            dot={{ r: 2, fill: colourOf(kind) }}
            isAnimationActive={false}
          />
        ))}
      </LineChart>
    </ChartFrame>
  );
}

export function Trends({ spans, ...series }: TrendsProps) {
  const figure = useRef<HTMLDivElement>(null);
  const span = String(series.weeks.length / series.kinds.length);
  return (
    <Section
      title="By week"
      actions={
        <>
          <Tabs
            label="Span"
            param="weeks"
            current={span}
            tabs={spans.map((weeks) => ({ value: String(weeks), label: `${weeks} weeks` }))}
          />
          <div className="flex gap-2">
            <Button
              size="sm"
              aria-label="Export the figure as SVG"
              onClick={() => figure.current && downloadFigure(figure.current, 'scores.svg')}
            >
              <Download /> SVG
            </Button>
            <a
              href={`/scores/export?weeks=${span}`}
              download
              aria-label="Export the data as CSV"
              className={buttonStyles({ size: 'sm' })}
            >
              <Download /> CSV
            </a>
          </div>
        </>
      }
    >
      <div ref={figure} className="grid gap-3 lg:grid-cols-2">
        <Trend measure={PRECISION} {...series} />
        <Trend measure={FIRE_RATE} {...series} />
      </div>
    </Section>
  );
}
