import { Argument, type Command } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { locateWorkplace } from '@/lib/core/projects/connection';
import { confirmLesson } from '@/lib/lessons/add/confirm';
import { LESSON_TYPES } from '@/lib/lessons/files/lesson';
import { FIRING_RESULTS, type FiringResult } from '@/lib/lessons/judge/firings';
import { overrule } from '@/lib/lessons/judge/overrule';
import { memoryPage } from '@/lib/lessons/overview/memory-page';
import { add } from '../lessons/add';
import { edit, remove, restore } from '../lessons/change';
import { cleanup } from '../lessons/cleanup';
import { list, show } from '../lessons/list';
import { type JsonOption, print, printable, warnOf } from '../output';

type SessionOptions = JsonOption & { session?: string };

const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
const here = () => locateWorkplace(process.cwd());

async function confirm(id: string, options: SessionOptions): Promise<void> {
  print(options, await confirmLesson(openPantry(), here(), id, options.session), (result) => {
    if (result.by === null) return printable(`${result.id} was confirmed already.`);
    return printable(`${result.id} is confirmed, ${result.by === 'owner' ? 'on your word' : 'by a passing receipt'}.`);
  });
}

function judge(lesson: string, outcome: FiringResult, options: SessionOptions): void {
  const result = overrule(openPantry(), here(), { lesson, outcome, session: options.session });
  print(options, result, ({ id, session }) => printable(`${id} in session ${session}: ${outcome.replace('-', ' ')}.`));
}

async function state(options: JsonOption): Promise<void> {
  const page = await memoryPage(openPantry(), here());
  print(options, page, ({ markdown }) => printable(markdown));
  warnOf(page.problems);
}

function withTriggers(command: Command): Command {
  return command
    .option('--error <text>', "fire when a command's output holds this; * stands for anything (repeatable)", repeated)
    .option('--file <glob>', 'fire on a read or edit of a matching path (repeatable)', repeated)
    .option('--command <text>', 'fire when a command line holds this (repeatable)', repeated)
    .option('--topic <text>', 'fire when your prompt holds this (repeatable)', repeated);
}

export function define(command: Command): void {
  const verb = (usage: string, summary: string, isDefault = false) =>
    command.command(usage, { isDefault }).description(summary).option('--json', 'print one JSON value');

  verb('list', 'List the lessons, with how often each fired and helped (the default)', true)
    .option('--removed', 'list those that can be restored')
    .action(list);
  verb('show <id>', 'Print one lesson, its triggers and its firings').action(show);
  withTriggers(verb('add <text...>', 'Write down a guess'))
    .option('--type <type>', LESSON_TYPES.join(', '), 'lesson')
    .option('--scope <scope>', 'project, user, or lib:<name>@<major>', 'project')
    .option('--evidence <text>', 'what shows it, such as a path:line (repeatable)', repeated)
    .option('--session <id>', 'the session that learned it')
    .action(add);
  withTriggers(
    verb('edit <id> [text...]', "Reword a lesson. A trigger flag replaces the lesson's triggers of that sort"),
  )
    .option('--drop <text>', 'take this trigger away (repeatable)', repeated)
    .option('--type <type>', LESSON_TYPES.join(', '))
    .option('--evidence <text>', 'add what shows it, such as a path:line (repeatable)', repeated)
    .action(edit);
  verb('remove <id>', 'Archive a lesson, so that it no longer fires').action(remove);
  verb('restore <id>', 'Bring back a removed or archived lesson').action(restore);
  verb('confirm <id>', 'Confirm a guess, as the owner or by a passing receipt')
    .option('--session <id>', "confirm by the current passing receipt of this session's task")
    .action(confirm);
  verb('judge <id>', 'Overrule the judgement of whether a lesson helped')
    .addArgument(new Argument('<outcome>', 'what came of it').choices(FIRING_RESULTS))
    .option('--session <id>', 'the session in which it fired (default: the latest)')
    .action(judge);
  verb('cleanup', 'List what to archive, merge, fix or automate, and ask')
    .option('--dry-run', 'only list')
    .option('--yes', 'carry out the ticked items without asking')
    .option('--only <ids>', 'take exactly these items, separated by commas')
    .action(cleanup);
  verb('state', 'Print a project memory page for STATE.md').action(state);
}
