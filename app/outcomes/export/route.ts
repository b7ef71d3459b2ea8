import type { NextRequest } from 'next/server';
import { read } from '@/app/_server/actions';
import { outcomesAsCsv } from '@/lib/signals/export/outcomes';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { filterOutcomes, titlesOf } from '@/lib/views/inbox/outcomes';

const TYPES = { csv: 'text/csv; charset=utf-8', json: 'application/json' };

/** The whole log under the page's filters, oldest first. */
export async function GET({ nextUrl }: NextRequest): Promise<Response> {
  const query = Object.fromEntries(nextUrl.searchParams);
  const { format } = query;
  if (format !== 'csv' && format !== 'json') return new Response('The formats are csv and json.\n', { status: 400 });

  const result = await read((pantry) => {
    const board = logDueOutcomes(pantry);
    const lines = filterOutcomes(pantry, board, query);
    return format === 'csv'
      ? outcomesAsCsv(lines, board.outcomes, titlesOf(board))
      : `${JSON.stringify(lines, null, 2)}\n`;
  });
  if (!result.ok) return new Response(`${result.message}\n`, { status: 500 });
  return new Response(result.value, {
    headers: { 'content-type': TYPES[format], 'content-disposition': `attachment; filename="outcomes.${format}"` },
  });
}
