// Props to spread on recharts parts. The colours are CSS variables, so a chart follows the theme with no redraw.

const SERIES_COLOURS = 5;

export function seriesColour(index: number): string {
  return `var(--color-chart-${(index % SERIES_COLOURS) + 1})`;
}

export const axisProps = {
  axisLine: false,
  tickLine: false,
  tick: { fill: 'var(--color-muted)', fontSize: 11 },
} as const;

export const gridProps = { stroke: 'var(--color-line)', vertical: false } as const;

export const tooltipProps = {
  isAnimationActive: false,
  cursor: { fill: 'var(--color-hover)', fillOpacity: 0.5, stroke: 'var(--color-line)' },
  contentStyle: {
    background: 'var(--color-raised)',
    border: '1px solid var(--color-line-strong)',
    borderRadius: 8,
    fontSize: 12,
    padding: '6px 10px',
  },
  labelStyle: { color: 'var(--color-muted)' },
  itemStyle: { color: 'var(--color-ink)', padding: 0 },
} as const;
