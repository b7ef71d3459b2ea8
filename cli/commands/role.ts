import { type Command, Option } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError } from '@/lib/base/errors';
import { withLongLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { cleanChecks, requireRunnable } from '@/lib/runs/backlog/backlog';
import { takeDueTurns } from '@/lib/runs/roles/due';
import { takeTurn } from '@/lib/runs/roles/engine';
import { type Settings, switchRole } from '@/lib/runs/roles/log';
import { offerFor, planRole, requireSendable } from '@/lib/runs/roles/plan';
import { describeCadence, type Role, requireRole } from '@/lib/runs/roles/role';
import { readRoleStatuses } from '@/lib/runs/roles/status';
import { judgeSuggestion, requireSuggestion, type Verdict } from '@/lib/runs/roles/suggestions';
import { agreesTo } from '../confirm';
import { print, warnOf } from '../output';
import { row } from '../runs/describe';
import { describeRolePlan, describeRoles, describeSuggestion, describeTurn } from '../runs/describe-roles';
import { folderMeant, PROBE_FLAG, PROJECT_FLAG, type ProjectOptions, projectsMeant } from '../runs/options';

type Options = ProjectOptions &
  Partial<Record<'harness' | 'model' | 'accept' | 'reject' | 'due', string>> &
  Partial<Record<'on' | 'off' | 'yes', boolean>> & { probe?: string[] };

/** Shows the preview, and tells whether the owner agreed to it. */
async function agrees(options: Options, preview: string[], question: string, declined: object): Promise<boolean> {
  if (await agreesTo(preview, question, options)) return true;
  print(options, { ...declined, preview }, () => 'Nothing was done. Add --yes to go ahead.');
  return false;
}

function list(pantry: Pantry, options: Options): void {
  const { all, shown } = projectsMeant(pantry, options);
  const { statuses, problems } = readRoleStatuses(pantry, shown);
  warnOf(problems);
  if (problems.length > 0) process.exitCode = 1;
  print(options, shown === all ? statuses.filter(({ on, last }) => on || last) : statuses, describeRoles);
}

async function judge(pantry: Pantry, id: string, verdict: Verdict, options: Options): Promise<void> {
  const move = requireSuggestion(pantry, projectsMeant(pantry, options).searched, id);
  const question = move.subject?.checks.length ? 'Accept it? Its checks run as you.' : 'Accept it?';
  if (verdict === 'accepted' && !(await agrees(options, describeSuggestion(move), question, { id, verdict: null })))
    return;
  await judgeSuggestion(pantry, move, verdict);
  const added = move.goal && verdict === 'accepted' ? ' It is in the backlog, with no check yet.' : '';
  print(options, { id, verdict }, () => `${id} is ${verdict}.${added}`);
}

async function turnOn(pantry: Pantry, project: string, role: Role, settings: Settings, options: Options) {
  if (settings.harness) await offerFor(pantry, role, settings);
  const preview = [
    `"beat" will run ${role.name} here ${describeCadence(role)}, and send this project's text to your harness.`,
    ...(settings.probes ?? []).map((probe) => row('Probe', probe)),
  ];
  if (!(await agrees(options, preview, 'Turn it on?', { name: role.name }))) return;
  switchRole(pantry, project, role.name, true, settings);
  print(options, { name: role.name, on: true }, () => `${role.name} is on.`);
}

async function runNow(pantry: Pantry, project: string, role: Role, settings: Settings, options: Options) {
  const plan = await planRole(pantry, project, role, settings);
  const unstarted = { role: role.name, started: false };
  if (typeof plan === 'string')
    return print(options, { ...unstarted, idle: plan }, () => `Nothing was started. ${plan}`);
  if (!(await agrees(options, describeRolePlan(pantry, plan), 'Start it?', unstarted))) return;
  const turn = await withLongLock(pantry, 'roles', () => takeTurn(pantry, plan));
  if (turn.outcome !== 'answered') process.exitCode = 1;
  print(options, turn, describeTurn);
}

async function role(name: string | undefined, options: Options): Promise<void> {
  if (options.due) return takeDueTurns(() => openPantry(), options.due);
  const pantry = openPantry();
  if (options.accept) return judge(pantry, options.accept, 'accepted', options);
  if (options.reject) return judge(pantry, options.reject, 'rejected', options);
  if (name === undefined && (options.on || options.off))
    throw new PantryError('usage', 'Name the role, as in: pantry-signals role audit --on');
  if (name === undefined) return list(pantry, options);

  const named = requireRole(pantry, name);
  if (options.off) {
    switchRole(pantry, requireRunnable(pantry, folderMeant(pantry, options)).project, named.name, false);
    return print(options, { name: named.name, on: false }, () => `${named.name} is off.`);
  }
  if (options.probe && named.reads !== 'landing') throw new PantryError('usage', `${named.name} takes no probe.`);
  const location = requireSendable(pantry, folderMeant(pantry, options));
  const { harness, model, probe } = options;
  const settings = { harness, model, probes: probe && cleanChecks(pantry, location, probe) };
  return (options.on ? turnOn : runNow)(pantry, location.project, named, settings, options);
}

export function define(command: Command): void {
  command
    .argument('[name]', 'the role to run now; without one, all are listed')
    .addOption(new Option('--on', 'let "beat" run it in this project').conflicts('off'))
    .option('--off', 'take that back')
    .option('--harness <id>', 'by default the one that you used last, or for an audit another')
    .option('--model <name>', "by default the one in the harness's own settings")
    .option(...PROBE_FLAG)
    .addOption(new Option('--accept <id>', 'say yes to a suggestion').conflicts('reject'))
    .option('--reject <id>', 'say no to one')
    .option(...PROJECT_FLAG)
    .option('--yes', 'go ahead without asking')
    .option('--json', 'print one JSON value')
    .addOption(new Option('--due <project>').hideHelp())
    .action(role);
}
