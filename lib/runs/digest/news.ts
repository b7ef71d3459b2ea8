// The digest's part on runs: what landed, what is blocked, what it cost, and what has lasted.
import { messageOf, type Problem } from '@/lib/base/errors';
import { escapeMarkdown } from '@/lib/base/files/markdown';
import { DAY } from '@/lib/base/time';
import { counted, percent } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { backlogProjects, listedItem, readBacklogs } from '../backlog/backlog';
import { listedRun } from '../report';
import { spentSince } from '../state/budget';
import type { Run } from '../state/run';
import { survivalAt } from './survival';

const SURVIVAL_DAYS = [7, 30];
/** A week past the last mark, so that a weekly reader sees it. */
const FOLLOWED_DAYS = 37;

type Mark = { days: number } & ({ added: number; kept: number } | { unknown: string });
export type RunNews = Awaited<ReturnType<typeof runNewsSince>>;

const landedAt = ({ landing }: Run) => Date.parse(landing?.at ?? '');

async function marksOf(pantry: Pantry, run: Run): Promise<Mark[]> {
  const reached = SURVIVAL_DAYS.filter((days) => landedAt(run) + days * DAY <= pantry.now());
  const measure = (days: number) =>
    survivalAt(pantry, run, landedAt(run) + days * DAY).catch((error: unknown) => ({ unknown: messageOf(error) }));
  return Promise.all(reached.map(async (days) => ({ days, ...(await measure(days)) })));
}

export async function runNewsSince(pantry: Pantry, since: number, problems: Problem[]) {
  const { items, runs, runsOf } = readBacklogs(pantry, backlogProjects(pantry, [], problems), problems);
  const named = (run: Run) => ({ id: run.id, project: run.project, goal: listedRun(pantry, run).goal });
  const blocked = items.flatMap((item) => {
    const { id, project, goal, status, run } = listedItem(pantry, item, runsOf(item));
    const latest = runsOf(item).find((one) => one.id === run);
    return status === 'blocked'
      ? { id, project, goal, question: latest ? listedRun(pantry, latest).question : null }
      : [];
  });
  const survival = [];
  for (const run of runs.filter((one) => landedAt(one) >= pantry.now() - FOLLOWED_DAYS * DAY)) {
    const marks = await marksOf(pantry, run);
    if (marks.length > 0) survival.push({ ...named(run), marks });
  }
  const landed = runs.filter((run) => landedAt(run) > since).map(named);
  return { landed, blocked, spent: spentSince(pantry, since), survival };
}

function describeMark(mark: Mark): string {
  if ('unknown' in mark) return `could not tell after ${mark.days} days (${escapeMarkdown(mark.unknown)})`;
  if (mark.added === 0) return `no added line to follow for ${mark.days} days`;
  return `${mark.kept} of ${counted(mark.added, 'line')} (${percent(mark.kept / mark.added)}) after ${mark.days} days`;
}

/** Markdown lines by heading. */
export function runSections({ landed, blocked, spent, survival }: RunNews, nameOf: (project: string) => string) {
  const line = ({ id, project, goal }: RunNews['landed'][number], more: string | null = null) =>
    `- **${escapeMarkdown(goal)}**${more ? `: ${more}` : ''} (${escapeMarkdown(nameOf(project))}, ${escapeMarkdown(id)})`;
  const untold = spent.untold > 0 ? `, and ${counted(spent.untold, 'call')} whose harness tells no cost` : '';
  const cost = `${counted(spent.runs, 'run')}, roles included: ${counted(spent.tokens, 'token')}, $${spent.costUsd.toFixed(2)}`;
  return {
    Landed: landed.map((one) => line(one)),
    Blocked: blocked.map((one) => line(one, one.question && escapeMarkdown(one.question))),
    Cost: spent.runs > 0 ? [`${cost}${untold}.`] : [],
    'Code survival': survival.map((one) => line(one, one.marks.map(describeMark).join(', '))),
  };
}
