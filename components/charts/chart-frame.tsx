'use client';

import { ChartColumn, Table2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { ResponsiveContainer } from 'recharts';
import { Button } from '../ui/button';
import { Table, Td, Th } from '../ui/table';

interface ChartFrameProps {
  title: string;
  description?: ReactNode;
  legend?: { label: string; colour: string }[];
  /** What the numbered marks in the chart stand for. */
  notes?: string[];
  /** The same figures as text. A row's first cell names it, and is unique. */
  table: { columns: string[]; rows: (string | number)[][] };
  height?: number;
  /** Said in the chart's place when there is nothing to draw. */
  blank?: string;
  /** One recharts chart. */
  children: ReactElement;
}

function Figures({ title, table: { columns, rows } }: Pick<ChartFrameProps, 'title' | 'table'>) {
  return (
    <Table label={title}>
      <thead>
        <tr>
          {columns.map((column, index) => (
            <Th key={column} numeric={index > 0}>
              {column}
            </Th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row[0]}>
            {columns.map((column, index) => (
              <Td key={column} numeric={index > 0}>
                {row[index]}
              </Td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** A titled chart that fills its width, with a button that shows its figures as a table. */
export function ChartFrame(props: ChartFrameProps) {
  const { title, description, legend, notes = [], table, height = 200, blank, children } = props;
  const [showsTable, setShowsTable] = useState(false);
  return (
    <figure aria-label={title} className="flex min-w-0 flex-col gap-3 rounded-lg border p-4">
      <figcaption className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <p className="font-medium">{title}</p>
          {description && <p className="text-muted text-xs">{description}</p>}
        </div>
        <Button
          variant="ghost"
          size="sm"
          className="-mt-1 -mr-1.5"
          aria-label={`Show ${title} as a ${showsTable ? 'chart' : 'table'}`}
          onClick={() => setShowsTable(!showsTable)}
        >
          {showsTable ? <ChartColumn /> : <Table2 />}
          {showsTable ? 'Chart' : 'Table'}
        </Button>
      </figcaption>
      {showsTable && <Figures title={title} table={table} />}
      {!showsTable && blank && (
        <p className="grid min-h-24 flex-1 place-items-center text-center text-muted">{blank}</p>
      )}
      {!showsTable && !blank && (
        <ResponsiveContainer height={height} initialDimension={{ width: 280, height }}>
          {children}
        </ResponsiveContainer>
      )}
      {legend && !showsTable && !blank && (
        <ul className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
          {legend.map(({ label, colour }) => (
            <li key={label} className="flex items-center gap-1.5">
              <span className="size-2 rounded-full" style={{ background: colour }} />
              {label}
            </li>
          ))}
        </ul>
      )}
      {notes.length > 0 && !showsTable && !blank && (
        <ul aria-label="Marks" className="-mt-1 flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </figure>
  );
}
