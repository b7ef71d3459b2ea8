import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { messageOf, PantryError } from '@/lib/base/errors';
import { listedRun } from '@/lib/runs/report';
import type { OutputLine } from '@/lib/runs/state/output';
import type { Launch, Launched } from '@/lib/runs/work/launch';
import { planRun } from '@/lib/runs/work/plan';
import { previewOf } from '@/lib/runs/work/preview';
import { workRun } from '@/lib/runs/work/work';
import { agreesTo } from '../confirm';
import { print, printable, styled } from '../output';
import { describeEnding, describePlan } from '../runs/describe';
import { CHECK_FLAG, PROJECT_FLAG, type ProjectOptions, projectsMeant, SCOPE_FLAG } from '../runs/options';

interface Options extends ProjectOptions {
  harness?: string;
  model?: string;
  check?: string[];
  scope?: string[];
  yes?: boolean;
  launched?: boolean;
}

function stopOnSignals(): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => stop.abort());
  return stop.signal;
}

/** The other end of `launchRun`. */
async function runLaunched(): Promise<void> {
  // Whoever launched it may be gone by now.
  const answer = (message: Launched | 'ready') => process.send?.(message, () => {});
  const asked = once(process, 'message');
  answer('ready');
  const [{ project, request, token, isUnattended }] = (await asked) as [Launch];
  try {
    const pantry = openPantry();
    const plan = await planRun(pantry, [project], request);
    if (plan.token !== token) throw new PantryError('conflict', 'It changed since the preview. Look at it again.');
    await workRun(pantry, plan, { isUnattended, signal: stopOnSignals(), onStart: ({ id }) => answer({ run: id }) });
  } catch (error) {
    answer({ failure: messageOf(error) });
  }
}

async function run(id: string, options: Options): Promise<void> {
  const pantry = openPantry();
  const { harness, model, check: checks, scope } = options;
  const plan = await planRun(pantry, projectsMeant(pantry, options).searched, { id, harness, model, checks, scope });
  if (!(await agreesTo(describePlan(plan), 'Start it?', options)))
    return print(options, { ...previewOf(plan), started: false }, () => 'Nothing was started. Add --yes to start it.');
  const onLine = ({ type, text }: OutputLine) =>
    options.json || console.error(type === 'step' ? printable(text) : styled('dim', text.replace(/^/gm, '  ')));
  const ended = await workRun(pantry, plan, { signal: stopOnSignals(), onLine });
  if (ended.status !== 'review') process.exitCode = 1;
  print(options, listedRun(pantry, ended), describeEnding);
}

export function define(command: Command): void {
  command
    .argument('<id>', 'a proposal or a backlog item')
    .option('--harness <id>', 'the harness to start; by default the one that you used last')
    .option('--model <name>', "by default the one in the harness's own settings")
    .option(...CHECK_FLAG)
    .option(...SCOPE_FLAG)
    .option(...PROJECT_FLAG)
    .option('--yes', 'start without asking')
    .option('--json', 'print one JSON value')
    .addOption(new Option('--launched').hideHelp())
    .action((id: string, options: Options) => (options.launched ? runLaunched() : run(id, options)));
}
