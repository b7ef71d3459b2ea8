import { stringify } from 'csv-stringify/sync';
import type { NextRequest } from 'next/server';
import { read } from '@/app/_server/actions';
import { scoreReport } from '@/lib/views/score-report';
import { scoreQuery } from '../query';

/** The weekly figures behind the charts. */
export async function GET({ nextUrl }: NextRequest): Promise<Response> {
  const result = await read(
    (pantry) => scoreReport(pantry, scoreQuery(Object.fromEntries(nextUrl.searchParams))).weeks,
  );
  if (!result.ok) return new Response(`${result.message}\n`, { status: 500 });
  return new Response(stringify(result.value, { header: true }), {
    headers: { 'content-type': 'text/csv; charset=utf-8', 'content-disposition': 'attachment; filename="scores.csv"' },
  });
}
