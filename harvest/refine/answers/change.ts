// A change as the model gives it, into one that `apply` knows.
import * as z from 'zod/mini';
import { permittedTarget } from '@/lib/apply/guard';
import { unique } from '@/lib/base/collections';
import { orElse } from '@/lib/base/errors';
import { slugify } from '@/lib/base/files/names';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { disk } from '@/lib/core/skills/disk';
import type { Change, ChangeOf } from '@/lib/signals/proposals/change';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { targetFiles } from '@/lib/signals/proposals/targets';
import { choreChange } from '@/lib/tidy/chores';
import type { WriteTask } from '../packets/packet';
import { isQuoteOf } from '../quotes';
import { hasHazard, unverifiedIn } from './commands';
import type { DropReason } from './tally';

const text = z.string().check(z.trim(), z.minLength(1));
const texts = z._default(z.array(text), []);
const guide = { text, counterexample: z.catch(z.optional(text), undefined), citations: texts };

export const givenChangeSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('skill'),
    name: text,
    phrasings: texts,
    steps: z.array(z.union([text, z.object({ run: text })])).check(z.minLength(1)),
    pitfalls: texts,
  }),
  z.object({ type: z.literal('rule'), text }),
  z.object({ type: z.literal('voice'), ...guide }),
  z.object({ type: z.literal('craft'), ...guide }),
  z.object({ type: z.literal('lesson'), text, errors: texts, commands: texts, files: texts }),
  z.object({ type: z.literal('tidy-step'), commands: texts }),
  z.object({ type: z.literal('note'), outline: z.array(text).check(z.minLength(1)) }),
  z.object({ type: z.literal('edit'), path: text, before: z.string(), after: z.string() }),
]);

type Given = z.infer<typeof givenChangeSchema>;

interface Subject {
  pantry: Pantry;
  proposal: Proposal;
  task: WriteTask;
  title: string;
}

/** Those that the owner did type, made up to `least` from the evidence. */
function ownersWords({ proposal, task }: Subject, given: readonly string[], least: number): string[] {
  const typed = unique(given.filter((quote) => task.said.some((said) => isQuoteOf(quote, said))));
  const quotes = proposal.evidence.filter(({ session }) => task.sessions.includes(session)).map(({ quote }) => quote);
  return unique([...typed, ...quotes]).slice(0, Math.max(least, typed.length));
}

function skillOf(subject: Subject, given: Extract<Given, { type: 'skill' }>): ChangeOf<'skill'> {
  const steps: string[] = [];
  const runs: { command: string; after: number }[] = [];
  for (const step of given.steps) {
    if (typeof step === 'string') steps.push(step.replace(/^\d+[.)] /, ''));
    else runs.push({ command: step.run, after: steps.length });
  }
  const commands = runs.map(({ command }) => command);
  return {
    type: 'skill',
    name: slugify(given.name) || slugify(subject.title) || subject.proposal.id,
    phrasings: ownersWords(subject, given.phrasings, 2),
    steps,
    commands,
    commandsAfter: runs.map(({ after }) => after),
    arguments: unique([...commands.join(' ').matchAll(/<([a-z]+)>/g)].map(([, name = '']) => name)),
    pitfalls: given.pitfalls,
  };
}

function editOf({ pantry, proposal, task }: Subject, given: ChangeOf<'edit'>): Change | DropReason {
  const change = { ...given, before: given.before.trimEnd(), after: given.after.trimEnd() };
  if (!task.files.includes(change.path) || change.before === '' || change.before === change.after) return 'bad-edit';
  const [file = ''] = targetFiles(pantry, { ...proposal, change });
  const content = orElse(null, () => disk.text(permittedTarget(pantry, proposal.project, file, change)));
  return content?.split(change.before).length === 2 ? change : 'bad-edit';
}

function changeOf(subject: Subject, given: Given): Change | DropReason {
  const { pantry, proposal, task, title } = subject;
  switch (given.type) {
    case 'skill':
      return skillOf(subject, given);
    case 'rule':
      return { type: 'rule', file: 'rules', text: given.text, citations: ownersWords(subject, [], 2) };
    case 'voice':
    case 'craft': {
      const file = given.type === 'voice' ? 'voice' : 'figures';
      return { ...given, type: 'rule', file, citations: ownersWords(subject, given.citations, 2).slice(0, 2) };
    }
    case 'lesson': {
      const errors = given.errors.filter((error) =>
        task.errors.some((seen) => isQuoteOf(error.replaceAll('*', '...'), seen)),
      );
      const triggers = { errors, commands: given.commands, files: given.files, topics: [] };
      return Object.values(triggers).flat().length > 0 ? { type: 'lesson', text: given.text, triggers } : 'false-quote';
    }
    case 'tidy-step': {
      const { commands } = given;
      const known = choreChange(pantry, proposal.project, { title, phrasings: [], commands });
      return known ?? (commands.some((command) => /<[a-z]+>/.test(command)) ? 'malformed' : { ...given, name: title });
    }
    case 'note':
      return { ...given, topic: title };
    case 'edit':
      return editOf(subject, given);
  }
}

/** What a change would have an agent run, and what it would have it read. */
function contentOf(change: Change): { commands: string[]; prose: string[] } {
  switch (change.type) {
    case 'skill':
      return { commands: change.commands, prose: [...change.steps, ...(change.pitfalls ?? [])] };
    case 'tidy-step':
      return { commands: change.commands, prose: [] };
    case 'note':
      return { commands: [], prose: change.outline };
    case 'edit': {
      const added = change.after.split('\n').filter((line) => !change.before.split('\n').includes(line));
      // A command in a fenced block has no backticks of its own.
      const asCode = (line: string) => line.replace(/^\s*(?:\$ )?([a-z./~][^`]*)$/, '`$1`');
      return { commands: [], prose: added.map(asCode) };
    }
    default:
      return { commands: [], prose: 'text' in change ? [change.text] : [] };
  }
}

export function checkChange(subject: Subject, given: Given): { change: Change; unverified: string[] } | DropReason {
  const change = changeOf(subject, given);
  if (typeof change === 'string') return change;
  const { commands, prose } = contentOf(change);
  if (hasHazard(commands, [subject.title, ...prose])) return 'hazardous';
  return { change, unverified: unverifiedIn(commands, prose, subject.task.commands) };
}
