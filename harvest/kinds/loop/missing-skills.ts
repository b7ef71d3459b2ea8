// A skill or slash command that keeps being called, and does not exist.
import { and, eq } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { Draft, Pattern } from '@/harvest/drafting/pattern';
import { groupBy } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import { slugify } from '@/lib/base/files/names';
import { counted } from '@/lib/base/wording/counts';
import { skillsInReach } from '@/lib/core/skills/catalog';
import { readEpisode } from '@/lib/history/episodes/read';
import { changeSchema } from '@/lib/signals/proposals/change';
import type { Detector, History } from '../detector';
import { asWords, editOf, firstPassage, instructions, placeOf, titleFrom } from '../statements';
import { commonest } from './errors-groups';

type Call = typeof events.$inferSelect;

const isTyped = ({ subject }: Call) => subject.startsWith('/');
const nameOf = ({ subject }: Call) => subject.replace(/^\/|^\S+ /, '');
const partsOf = (name: string) => name.split(/[:_-]/);

/** The one skill whose name holds all of the missing one's: `git-commit` for `commit`. */
function meantBy(name: string, known: readonly string[]): string | undefined {
  const near = known.filter((other) => partsOf(name).every((part) => partsOf(other).includes(part)));
  return near.length === 1 ? near[0] : undefined;
}

/** What the owner typed instead, if most times it was the same. */
function askedInstead({ db }: History, calls: readonly Call[]): string | undefined {
  const next = calls.flatMap((call) => readEpisode(db, call)?.prompt.text ?? []);
  const same = commonest(next, (text) => text.toLowerCase().replace(/\W+$/, ''));
  return same.length * 2 > calls.length ? same[0] : undefined;
}

function draftFor(history: History, name: string, calls: readonly Call[], project: string | null): Draft | null {
  const { pantry } = history;
  const known = skillsInReach(pantry, { projects: project === null ? [] : [project] }).map((skill) => skill.name);
  if (known.includes(name)) return null;
  const meant = meantBy(name, known);
  const gist = 'Deal with a skill that is called and does not exist';
  const passage = firstPassage(instructions(pantry, project).filter(({ text }) => asWords(`/${name}`).test(text)));
  const source = passage ? ` ${placeOf(passage[0])} names it.` : '';
  const why = `"${name}" was called in ${counted(calls.length, 'session')}, and there is no such skill or command.${source}`;
  const base = { gist, why, weight: 1 };
  if (passage && meant) {
    const change = editOf(passage, (line) => line.replace(asWords(`/${name}`), () => `/${meant}`));
    return { ...base, title: titleFrom(`Fix ${passage[0].path}: /${name} is now /${meant}`, gist), change };
  }
  if (passage || calls.filter(isTyped).length * 2 > calls.length) {
    const step = meant ? `Use the skill ${codeSpan(meant)}.` : askedInstead(history, calls.filter(isTyped));
    const change = changeSchema.parse({
      type: 'skill',
      name: slugify(name),
      phrasings: [`/${name}`],
      steps: step ? [step] : [],
    });
    return { ...base, title: titleFrom(`Add the missing command /${name}`, gist), thin: !step, change };
  }
  const instead = meant ? `Use ${codeSpan(meant)}.` : 'Do the work directly, without calling it.';
  return {
    ...base,
    title: titleFrom(`Stop calling the missing skill "${name}"`, gist),
    change: {
      type: 'rule',
      file: 'rules',
      text: `There is no ${codeSpan(name)} skill here. ${instead}`,
      citations: [],
    },
  };
}

function toPattern(history: History, name: string, calls: Call[]): Pattern {
  return {
    occurrences: calls.map((call) => ({
      source: `missing skill ${call.id}`,
      harness: call.harness,
      session: call.session,
      at: call.at,
      pattern: `Called a skill that does not exist: ${name}`,
      quote: `${isTyped(call) ? `You typed /${name}` : `The agent called the skill ${name}`}, and got "${call.detail}"`,
      cost: { turns: Number(isTyped(call)), failures: 1, minutes: 0 },
    })),
    draft(allowed, project) {
      const sources = new Set(allowed.map(({ source }) => source));
      return draftFor(
        history,
        name,
        calls.filter(({ id }) => sources.has(`missing skill ${id}`)),
        project,
      );
    },
  };
}

export const detectMissingSkills: Detector = (history) => {
  const isMissing = and(eq(events.type, 'denial'), eq(events.by, 'harness'));
  const calls = history.db.select().from(events).where(isMissing).orderBy(events.at).all();
  return [...groupBy(calls, nameOf)].map(([name, same]) => toPattern(history, name, same));
};
