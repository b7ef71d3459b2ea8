import type { Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { backlogProjects } from '@/lib/runs/backlog/backlog';
import { type Beat, beatOnce } from '@/lib/runs/beat';
import { previewOf } from '@/lib/runs/work/preview';
import { agreesTo } from '../confirm';
import { print, printable, warnOf } from '../output';
import { describePlan } from '../runs/describe';
import { PROJECT_FLAG, type ProjectOptions, projectsMeant } from '../runs/options';
import { scheduleLines } from '../runs/schedule';

interface Options extends ProjectOptions {
  yes?: boolean;
}

function describeBeat({ lands, next, run, roles, idle, skipped }: Beat, hasActed: boolean): string[] {
  return [
    ...skipped.map(({ id, reason }) => printable(`Passed over ${id}. ${reason}`)),
    ...lands.map((id) => `${hasActed ? 'Landed' : 'Would land'} ${id}.`),
    ...(next && !hasActed ? describePlan(next) : []),
    ...(run ? [printable(`Handed ${next?.item.id} to ${run}.`)] : []),
    ...roles.map(({ role, project, harness }) =>
      printable(`${hasActed ? 'Started' : 'Would start'} the role ${role} on ${harness}, in ${project}.`),
    ),
    ...(idle ? [idle] : []),
  ];
}

async function beat(options: Options): Promise<void> {
  const pantry = openPantry();
  // A scheduler's folder says nothing about which project is meant.
  const all = backlogProjects(pantry);
  const projects = options.project === undefined ? all : projectsMeant(pantry, options).shown;
  const schedule = scheduleLines(pantry, options.project === undefined ? [] : ['--project', ...projects]);
  let acted = options.yes === true;
  let result = await beatOnce(pantry, { projects, all }, acted);
  const hasWork = !acted && (result.next !== null || result.lands.length + result.roles.length > 0);
  if (hasWork) {
    acted = await agreesTo(describeBeat(result, false), 'Go ahead?', options);
    if (acted) result = await beatOnce(pantry, { projects, all }, true);
  }
  warnOf(result.problems);
  const { next } = result;
  print(options, { ...result, item: next?.item.id ?? null, next: next && previewOf(next), acted, schedule }, () => [
    ...(hasWork && !acted ? ['Nothing was started. Add --yes to go ahead.'] : describeBeat(result, acted)),
    `Nothing is installed. To beat every ten minutes, put this in ${schedule.scheduler}:`,
    printable(schedule.line),
  ]);
}

export function define(command: Command): void {
  command
    .option(...PROJECT_FLAG)
    .option('--yes', 'act without asking')
    .option('--json', 'print one JSON value')
    .action(beat);
}
