import type { Group } from '@/harvest/grouping';
import { clausesOf } from '@/harvest/text/clauses';
import { jobOf } from '@/harvest/text/match-job';
import { unique } from '@/lib/base/collections';
import { isHazardous } from '@/lib/base/shell/hazards';
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import { contextOf } from './in-context';
import type { Draft } from './pattern';
import type { Case } from './procedure/cases';
import { newsIn, onlyLooks } from './procedure/everyday';
import { templateOf } from './procedure/headings';
import { nextRequest } from './procedure/next-request';
import { placeOfWork, procedureOf, type Step } from './procedure/procedure';
import { byTypicality, distinct, type Mention, sampleOf, valuesOf, weightOf, whyGrouped } from './quotes/evidence';
import { givesOrder, imperativeOf } from './quotes/phrasing';
import { requestOf } from './request';
import { skillName } from './skill-name';
import { respelled, Wordings } from './title';

const MAX_PHRASINGS = 6;
const OWN_WORK = 'Do the work that was asked for';

export interface SkillDraft {
  draft: Draft & { change: ChangeOf<'skill'> };
  /** The request's parts, in the owner's words. */
  asked: string[];
  /** What the agent did for it. */
  done: Step[];
  /** Whether the agent already answers it with a skill that is made for it, and little else. */
  hasItsSkill: boolean;
  isAgreed: boolean;
}

/** How many words the owner's steps have that the title lacks. A verb is only another way to say it. */
function wordsBeyond(title: string, steps: string[]): number {
  const joined = (text: string) => text.replace(/<\w+>|(?<=\p{L})-(?=\p{L})/gu, '');
  const said = stemsOf(joined(title));
  const objects = steps.map((step, place) => (place === 0 ? step.replace(/^\S+ /, '') : step));
  return [...stemsOf(joined(objects.join(' ')))].filter((stem) => !said.has(stem)).length;
}

/** Whether the owner's steps say more than the title. "Push it up" is only another way to word a common job. */
function saysMore(title: string, steps: string[]): boolean {
  const beyond = wordsBeyond(title, steps);
  if (steps.length > 2 || (beyond > 0 && steps.some((step) => contextOf(step, step).condition.includes(' '))))
    return true;
  const clauses = steps.flatMap((step) => clausesOf(step));
  const isJobWithDetail = clauses.some(({ job, isClose }) => job && !isClose);
  return (
    beyond > (isJobWithDetail || steps.length > 1 ? 0 : 1) &&
    !(clauses.length > 0 && clauses.every(({ isClose }) => isClose))
  );
}

/** The steps in words, and how many of the agent's steps come before them. None repeats the title. */
function inWords(cases: readonly Case[], done: Step[], told: string[]): { texts: string[]; place: number } {
  const acts = done.filter((step) => !onlyLooks(step));
  const work = placeOfWork(cases, done);
  // A command does what is asked, so only work that falls between two of them needs a word.
  if (acts.some(({ type, isOnSubject }) => type !== 'edit' && isOnSubject) && (told.length > 0 || !work))
    return { texts: told, place: 0 };
  if (work === undefined) return { texts: told, place: acts.length === 0 ? done.length : 0 };
  return { texts: told.length > 0 || work === done.length ? told : [OWN_WORK], place: work };
}

function interleaved(asked: string[], done: Step[], place: number, template?: string) {
  const prose = (texts: string[]) => texts.map((text) => ({ type: 'prose', text }));
  const all = [...done.slice(0, place), ...prose(asked), ...done.slice(place)];
  const writing = all.findIndex(({ text }) => text.includes('"<body>"'));
  if (template) all.splice(writing, 0, ...prose([template]));
  const [steps, commands, commandsAfter]: [string[], string[], number[]] = [[], [], []];
  for (const { type, text } of all) {
    (type === 'command' ? commands : steps).push(text);
    if (type === 'command') commandsAfter.push(steps.length);
  }
  return { steps, commands, commandsAfter };
}

/** Words a skill: how the owner asked, and what the agent then did in most of the `cases`. */
export function draftSkill(
  group: Group,
  all: Mention[],
  cases: readonly Case[],
  pitfallsOf: (commands: string[]) => string[] = () => [],
): SkillDraft {
  const mentions = sampleOf(all);
  const { constants, varying } = valuesOf(mentions);
  const typical = byTypicality(mentions);
  const gist = jobOf(group.job ?? '')?.gist;
  const { isAgreed, ...worded } = requestOf(group, typical, mentions, cases, constants);
  const done = procedureOf(cases, [worded.title, ...worded.steps, gist, group.job].join('\n'));
  const files = done.filter(({ type }) => type === 'edit').map(({ subject }) => subject);
  const [title = '', ...said] = [worded.title, ...worded.steps].map((text) => respelled(text, files));
  const detail = wordsBeyond(title, said);
  const asked = detail > 0 || said.length > 1 || varying.length > 0 ? said : [title];
  const request = [title, ...asked].join('\n');
  const [template, next] = [templateOf(done), nextRequest(cases)];

  const { texts, place } = inWords(cases, done, saysMore(title, asked) ? asked : []);
  const { steps, commands, commandsAfter } = interleaved(texts, done, place, template);
  const pitfalls = pitfallsOf(commands);
  const extras = [...pitfalls, template, next].filter(Boolean).length;
  // A word or two more is only another way to ask. Parts that the title has no room for are news.
  const hasOtherPart = asked.some((step) => shareHeld(stemsOf(step), stemsOf(title)) < 0.5);
  const told = asked.length > 1 && asked.every(givesOrder) && hasOtherPart ? 1 : 0.5;
  const news = newsIn(done, request, Boolean(group.job)) + extras + (detail > 1 ? told : 0);
  const wordings = new Wordings(mentions.map(({ quote }) => quote));
  const phrasings = distinct(typical.map(({ quote }) => wordings.mend(imperativeOf(quote, constants))));
  const draft = {
    title,
    gist: gist ?? 'Turn a repeated request into a skill',
    why: whyGrouped(group, all, typical[0]?.quote ?? ''),
    weight: weightOf(group, mentions),
    thin: news < 1 || !isAgreed,
    change: {
      type: 'skill' as const,
      name: skillName(group, title, done.find((step) => newsIn([step], '') >= 1)?.subject),
      phrasings: phrasings.filter((phrasing) => !isHazardous(phrasing)).slice(0, MAX_PHRASINGS),
      steps: next ? [...steps, next] : steps,
      commands,
      arguments: unique([...varying, ...commands.flatMap((command) => command.match(/(?<=<)[a-z]+(?=>)/g) ?? [])]),
      ...(commands.length > 0 && { commandsAfter }),
      ...(pitfalls.length > 0 && { pitfalls }),
    },
  };
  const others = done.filter(({ type, isOnSubject }) => type !== 'skill' || !isOnSubject);
  return { draft, asked, done, isAgreed, hasItsSkill: others.length < done.length && newsIn(others, request) < 1 };
}
