import type { NextRequest } from 'next/server';
import { read } from '@/app/_server/actions';
import { readTaskBoard } from '@/lib/tasks/overview/board';
import { logEntries, logLine } from '@/lib/tasks/overview/log-line';

/** The finished tasks, one line each, as `task log` prints them. */
export async function GET({ nextUrl }: NextRequest): Promise<Response> {
  const result = await read(async (pantry) => {
    const { tasks } = await readTaskBoard(pantry, nextUrl.searchParams.get('project') || undefined);
    return logEntries(tasks).map((entry) => `${logLine(entry)}\n`);
  });
  if (!result.ok) return new Response(`${result.message}\n`, { status: 500 });
  return new Response(result.value.join(''), {
    headers: { 'content-type': 'text/plain; charset=utf-8', 'content-disposition': 'attachment; filename="tasks.log"' },
  });
}
