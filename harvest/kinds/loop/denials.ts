import { and, eq } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { Draft, Pattern } from '@/harvest/drafting/pattern';
import { groupBy, unique } from '@/lib/base/collections';
import { codeSpan, oneLine } from '@/lib/base/files/markdown';
import { isLookingAround, stepsOf } from '@/lib/base/shell/steps';
import { counted } from '@/lib/base/wording/counts';
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';
import type { Detector, History } from '../detector';
import { instructions, titleFrom } from '../statements';
import { headOf } from './errors-difference';
import { runsOf } from './runs-of';

const MAX_REASON = 240;
const COMMANDS_NAMED = 4;
/** The gate refuses by design, and logs what matters about that itself. */
const OWN_GATE = /definition of done|pantry-signals/i;
const FORBIDS = /\b(?:never|do not|don['’]t|must not|blocked|forbidden)\b/i;
const HOOK_COMMAND = /^\s*\[([^\]\n]*)\]:/;
const PATH = /["'`]?[\w.~@-]*(?:[/\\][\w.@-]+)+["'`]?/g;

interface Denial {
  source: string;
  harness: string;
  session: string;
  at: number;
  /** The hook's script, where the harness gives it. */
  hook: string | undefined;
  tool: string;
  /** What the refused line would have run. */
  commands: string[];
  reason: string;
}

function toDenial({ id, harness, session, at, subject, detail }: typeof events.$inferSelect): Denial {
  const [tool = '', call = ''] = subject.split(/ (.*)/s);
  const hook = HOOK_COMMAND.exec(detail ?? '')?.[1]?.match(/[\w.-]+\.[a-z]{2,4}(?=["' ]|$)|^[\w-]+(?: [\w-]+)?$/)?.[0];
  const [line = ''] = (detail ?? '').replace(HOOK_COMMAND, '').trim().split('\n');
  // An earlier release kept the end of a harness's own sentence as the reason.
  const reason = oneLine(line).replace(/^this tool$|^\P{L}+ |[.!]+$/gu, '');
  const steps = stepsOf(call).filter((step) => !isLookingAround(step));
  const commands = unique(steps.map((step) => headOf(step.split(' ')).replace(/^(git \S+) .*/, '$1')));
  return { source: `denial ${id}`, harness, session, at, hook, tool, commands, reason };
}

const rule = (text: string): Draft['change'] => ({ type: 'rule', file: 'rules', text, citations: [] });

/** A reason without what differs each time. */
const gistOf = (reason: string) => reason.replace(PATH, '<path>').replace(/\b\d+\b/g, '<number>');

const asCode = (commands: readonly string[]) => commands.slice(0, COMMANDS_NAMED).map(codeSpan).join(', ');

/** The commands that were refused in two sessions or more, the commonest first. */
function recurringCommands(denials: readonly Denial[]): string[] {
  const uses = denials.flatMap(({ commands, session }) => commands.map((command) => ({ command, session })));
  return [...groupBy(uses, ({ command }) => command)]
    .map(([command, same]) => ({ command, sessions: unique(same.map(({ session }) => session)).length }))
    .filter(({ sessions }) => sessions > 1)
    .sort((a, b) => b.sessions - a.sessions)
    .map(({ command }) => command);
}

/** Whether a line of the owner's instructions rules this command out already. */
function isForbidden({ pantry }: History, project: string | null, command: string): boolean {
  const act = stemsOf(command.replace(/^\S+ (?=\S)/, ''));
  return instructions(pantry, project).some(({ text }) =>
    text.split(/[.;] /).some((sentence) => FORBIDS.test(sentence) && shareHeld(act, stemsOf(sentence)) === 1),
  );
}

function draftFor(history: History, project: string | null, denials: readonly Denial[]): Draft | null {
  const last = denials.at(-1);
  if (!last) return null;
  const hook = last.hook ? `hook ${codeSpan(last.hook)}` : 'pre-tool hook';
  const tool = unique(denials.map((denial) => denial.tool)).join(' and ');
  const repeated = recurringCommands(denials);
  const commands = asCode(repeated);
  const refused = `${tool} calls${commands && ` such as ${commands}`}`;
  const gist = 'Tell the agent what a hook keeps refusing';
  const why = `The ${hook} refused ${counted(denials.length, `${tool} call`)}`.replaceAll('`', '"');
  if (last.reason === '') {
    const never = repeated.filter((command) => {
      const since = denials.find((denial) => denial.commands.includes(command))?.at;
      return runsOf(history, project, command, since).passed === 0;
    });
    if (never.length > 0) {
      if (never.every((command) => isForbidden(history, project, command))) return null;
      const named = asCode(never);
      const text = `The ${hook} refuses ${named} in ${tool}, and gives no reason. Do not try it or work around it: tell me, and go on with the rest.`;
      const title = titleFrom(`Leave ${named} to me: a hook refuses it`, gist);
      return { title, gist, why: `${why}, with no reason.`, weight: 0.9, change: rule(text) };
    }
    const text = `The ${hook} refuses ${refused}, and no reason reaches the agent, which has to guess. Have the hook say what it refused, and what to do instead.`;
    const title = titleFrom(`Make the ${hook} say why it refuses ${tool}`, gist);
    return { title, gist, why: `${why}, with no reason.`, weight: 0.9, thin: true, change: { type: 'hook', text } };
  }
  const same = denials.every(({ reason }) => reason === last.reason) ? last.reason : gistOf(last.reason);
  const reason = same.length > MAX_REASON ? same.slice(0, MAX_REASON).replace(/\.? [^.]*$/, '') : same;
  const text = `The ${hook} refuses ${refused}: "${reason}". Follow that from the start, and do not work around it.`;
  return {
    title: titleFrom(`Heed the ${hook} on ${tool}: ${reason}`, `Heed the ${hook} on ${commands || tool}`, gist),
    gist,
    why: `${why}, for the same reason.`,
    weight: 0.9,
    // A warning that says neither what is ruled out nor what to do is no more use in a rule than from the hook.
    thin: /^[\w ]{0,20}\b(?:warning|reminder|note|caution):/i.test(reason) && !FORBIDS.test(reason),
    change: rule(text),
  };
}

function toPattern(history: History, denials: Denial[]): Pattern {
  return {
    occurrences: denials.map(({ source, harness, session, at, tool, commands, reason }) => ({
      source,
      harness,
      session,
      at,
      pattern: `A hook refused: ${gistOf(reason).slice(0, MAX_REASON) || tool}`,
      quote: `A hook refused ${tool}${commands.length > 0 ? ` (${commands.join(', ')})` : ''}: ${gistOf(reason).slice(0, MAX_REASON) || 'no reason given'}`,
      cost: { turns: 0, failures: 1, minutes: 0 },
    })),
    draft(allowed, project) {
      const sources = new Set(allowed.map(({ source }) => source));
      const sessions = new Set(denials.filter(({ source }) => sources.has(source)).map(({ session }) => session));
      return draftFor(
        history,
        project,
        denials.filter(({ session }) => sessions.has(session)),
      );
    },
  };
}

/** A hook that keeps refusing the same thing holds a rule that the agent was never told. */
export const detectDenials: Detector = (history) => {
  const denials = history.db
    .select()
    .from(events)
    .where(and(eq(events.type, 'denial'), eq(events.by, 'hook')))
    .orderBy(events.at)
    .all()
    .filter(({ detail }) => !OWN_GATE.test(detail ?? ''))
    .map(toDenial);
  return [
    ...groupBy(denials, ({ reason, hook, tool }) => gistOf(reason).toLowerCase() || `${hook} ${tool}`).values(),
  ].map((same) => toPattern(history, same));
};
