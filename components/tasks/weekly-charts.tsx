'use client';

import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Tally, Week } from '@/lib/tasks/overview/weekly';
import { ChartFrame } from '../charts/chart-frame';
import { axisProps, gridProps, seriesColour, tooltipProps } from '../charts/theme';
import { Section } from '../ui/page';
import { formatTime } from '../ui/time';

const [BLUE = '', AMBER = '', TEAL = '', PINK = '', GREY = ''] = [0, 1, 2, 3, 4].map(seriesColour);

interface ChartProps {
  weeks: Week[];
  title: string;
  description: string;
  series: [key: keyof Tally, label: string, colour: string][];
}

function WeeklyChart({ weeks, title, description, series }: ChartProps) {
  const data = weeks.map((week) => ({ ...week, label: formatTime(Date.parse(week.week), 'day', 'UTC') }));
  return (
    <ChartFrame
      title={title}
      description={description}
      height={150}
      legend={series.map(([, label, colour]) => ({ label, colour }))}
      table={{
        columns: ['Week of', ...series.map(([, label]) => label)],
        rows: data.map((week) => [week.label, ...series.map(([key]) => week[key] ?? '–')]),
      }}
    >
      <BarChart data={data} title={title} margin={{ top: 6, right: 0, bottom: 0, left: 0 }}>
        <CartesianGrid {...gridProps} />
        <XAxis dataKey="label" {...axisProps} minTickGap={24} />
        <YAxis {...axisProps} width={26} allowDecimals={false} interval={0} />
        <Tooltip {...tooltipProps} labelFormatter={(label) => `Week of ${label}`} />
        {series.map(([key, label, colour]) => (
          <Bar
            key={key}
            dataKey={key}
            name={label}
            stackId="week"
            fill={colour}
            maxBarSize={22}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
    </ChartFrame>
  );
}

export function WeeklyCharts({ weeks, minutesNote }: { weeks: Week[]; minutesNote: string }) {
  return (
    <Section
      title="By week"
      description={`The last ${weeks.length} weeks. A task counts in the week in which it began.`}
    >
      <div className="grid gap-3 md:grid-cols-2 xl:grid-cols-3">
        <WeeklyChart
          weeks={weeks}
          title="Sessions with a finish line"
          description="Agreed: you spoke before it was set."
          series={[
            ['agreed', 'Agreed', BLUE],
            ['selfSet', 'Self-set', TEAL],
            ['unasked', 'Without the gate', GREY],
            ['skips', 'Skips', AMBER],
          ]}
        />
        <WeeklyChart
          weeks={weeks}
          title="Met and missed"
          description="Judged when the session closed."
          series={[
            ['met', 'Met', TEAL],
            ['missed', 'Missed', PINK],
            ['notVerified', 'Not verified', GREY],
          ]}
        />
        <WeeklyChart
          weeks={weeks}
          title="First-try passes"
          description="The first run of each task's checks."
          series={[
            ['firstTryPasses', 'Passed', TEAL],
            ['firstTryFailures', 'Failed', AMBER],
          ]}
        />
        <WeeklyChart
          weeks={weeks}
          title="Sessions per task"
          description="The mean number that worked on one."
          series={[['sessionsPerTask', 'Sessions', BLUE]]}
        />
        <WeeklyChart
          weeks={weeks}
          title="Your turns per task"
          description="The mean number of your prompts."
          series={[['turnsPerTask', 'Turns', BLUE]]}
        />
        <WeeklyChart
          weeks={weeks}
          title="Your minutes per task"
          description="The mean, estimated as described below."
          series={[['minutesPerTask', 'Estimated minutes', BLUE]]}
        />
      </div>
      <p className="text-muted text-xs">{minutesNote}</p>
    </Section>
  );
}
