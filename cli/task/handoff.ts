import type { Command } from 'commander';
import { currentSession } from '@/lib/tasks/gate/agreement';
import type { Briefing } from '@/lib/tasks/handoff/briefing';
import { handOff } from '@/lib/tasks/handoff/handoff';
import { type Resumed, resumeTask } from '@/lib/tasks/handoff/resume';
import { shortCommit } from '@/lib/tasks/handoff/wording';
import { describeResult } from '@/lib/tasks/state/receipt';
import { print, printable } from '../output';
import { bullets, contractSummary, section } from './describe';
import { repeated, sessionId, taskMeant, type VerbOptions, verb, workplace } from './verb';

interface HandoffOptions extends VerbOptions {
  next?: string;
  tried?: string[];
  fact?: string[];
  guess?: string[];
}

function briefingLines(briefing: Briefing): string[] {
  const { state, branch, commit, results, stale, block } = briefing;
  const checks = results.map(
    (result) => `${result.command} ${describeResult(result)}${stale.length ? ' (stale)' : ''}`,
  );
  return [
    ...section('Finish line', contractSummary(briefing.contract)),
    ...section(`State: ${state}`, [
      ...(block ? [`Waits for the owner (${block.class}): ${block.evidence}`] : []),
      `Branch ${branch ?? 'none'}, commit ${shortCommit(commit)}`,
      ...(checks.length > 0 ? checks : ['No check has been run.']),
    ]),
    ...section('Tried', bullets(briefing.tried)),
    ...section('Confirmed facts', bullets(briefing.confirmed)),
    ...section('Guesses', bullets(briefing.guesses)),
    ...section('Next step', [briefing.next]),
  ];
}

export function defineHandoff(task: Command): void {
  verb(task, 'handoff', 'Write down where the task stands, for the next session')
    .option('--next <text>', 'the one next step (default: what the facts call for)')
    .option('--tried <text>', 'what was tried, and why it failed (repeatable)', repeated)
    .option('--fact <text>', 'something that you confirmed (repeatable)', repeated)
    .option('--guess <text>', 'something that you only suspect (repeatable)', repeated)
    .action(async (options: HandoffOptions) => {
      const { next, tried, fact: confirmed, guess: guesses } = options;
      print(options, await handOff(taskMeant(options), { next, tried, confirmed, guesses }), (briefing) => [
        printable(`Wrote the handoff to ${briefing.plan}`),
        ...briefingLines(briefing),
        ...section('To resume, paste this into a new session', [briefing.resumePrompt]),
      ]);
    });
}

function resumedLines(resumed: Resumed): string[] {
  const { from, session, earlierPlan, mismatches } = resumed;
  return [
    printable(
      from === null
        ? `The task stays with session ${session}. To carry it into another, name that one with --session.`
        : `Carried the task from session ${from} into ${session}, whose gate is now open.`,
    ),
    ...(mismatches.length > 0
      ? section('Mismatches: believe git over the notes', bullets(mismatches.map(({ detail }) => detail)))
      : ['The notes agree with the files.']),
    ...briefingLines(resumed),
    ...section('Any other notes are in the earlier plan', earlierPlan ? [earlierPlan] : []),
  ];
}

export function defineResume(task: Command): void {
  verb(task, 'resume', 'Take up a task in this session, and compare its notes with git')
    .option('--from <id>', 'the session that had the task (default: the only one that waits)', sessionId)
    .action(async (options: VerbOptions & { from?: string }) => {
      const { pantry, location } = workplace();
      const session = options.session ?? currentSession(pantry, location)?.session ?? null;
      print(options, await resumeTask(pantry, location, { session, from: options.from }), resumedLines);
    });
}
