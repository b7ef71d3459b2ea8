import { type Command, Option } from 'commander';
import { harvest } from '@/harvest/run/harvest';
import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError } from '@/lib/base/errors';
import { counted } from '@/lib/base/wording/counts';
import { rebuildingDamagedIndex } from '@/lib/core/pantry/index-db';
import { forget } from '@/lib/setup/forget/forget';
import { type ForgetPlan, type ForgetTarget, planForget } from '@/lib/setup/forget/plan';
import { confirm } from '../confirm';
import { type JsonOption, print, printable } from '../output';

const SHOWN_FILES = 20;

interface Options extends JsonOption {
  project?: string;
  session?: string;
  yes?: boolean;
}

function targetOf({ project, session }: Options): ForgetTarget {
  if (project) return { project };
  if (session) return { session };
  throw new PantryError('usage', 'Say what to forget: --project <path> or --session <id>.');
}

function preview({ project, projects, sessions, prompts, events, signals, proposals, files }: ForgetPlan): string {
  const amounts = [
    counted(sessions.length, 'session'),
    counted(prompts, 'prompt'),
    counted(events, 'action'),
    counted(signals, 'signal'),
  ];
  const lines = [
    `Forgetting ${project ?? `session ${sessions[0]}`} removes ${amounts.join(', ')}.`,
    ...projects.map((other) => `  forget  project ${other}`),
    ...proposals.map(({ id, title, action }) => `  ${action.padEnd(6)}  proposal ${id}: ${title}`),
    ...files.slice(0, SHOWN_FILES).map(({ path, action }) => `  ${action.padEnd(6)}  ${path}`),
    ...(files.length > SHOWN_FILES
      ? [`  and ${counted(files.length - SHOWN_FILES, 'more file')}, which --json lists`]
      : []),
    "It will not be read again. The harness's own transcripts and your git history are not touched.",
  ];
  return printable(lines.join('\n'));
}

export function define(command: Command): void {
  command
    .addOption(
      new Option('--project <path>', 'a project by its path or name, or a folder or glob of projects').conflicts(
        'session',
      ),
    )
    .option('--session <id>', 'the session, by its whole id; its subagents go with it')
    .option('--yes', 'remove without asking')
    .option('--json', 'print one JSON value')
    .action(async (options: Options) => {
      const pantry = openPantry();
      const target = targetOf(options);
      const plan = await rebuildingDamagedIndex(pantry, () => planForget(pantry, target));
      if (!options.json) console.log(preview(plan));
      if (!(await confirm('Forget it? This cannot be undone.', options))) {
        print(options, { ...plan, forgotten: false }, () => 'Nothing was removed. Add --yes to remove it.');
        return;
      }
      const done = await forget(pantry, target);
      const wasStored = done.sessions.length + done.files.length + done.proposals.length > 0;
      print(options, { ...done, forgotten: true }, () =>
        wasStored ? 'Forgotten.' : 'Nothing was stored about it, so nothing was removed.',
      );
      // The proposals that remain are drafted anew, from the sessions that remain.
      await harvest(pantry);
    });
}
