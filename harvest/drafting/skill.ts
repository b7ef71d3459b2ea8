import type { Group } from '@/harvest/grouping';
import { jobOf } from '@/harvest/text/match-job';
import { unique } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import { isHazardous } from '@/lib/base/shell/hazards';
import { stemsOf } from '@/lib/base/wording/stems';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import { byTypicality, distinct, type Mention, sampleOf, valuesOf, weightOf, whyGrouped } from './evidence';
import type { Draft } from './pattern';
import { givesOrder, imperativeOf } from './phrasing';
import type { Case } from './procedure/cases';
import { newsIn, onlyLooks } from './procedure/everyday';
import { templateOf } from './procedure/headings';
import { nextRequest } from './procedure/next-request';
import { pitfallsIn } from './procedure/pitfalls';
import { placeOfWork, procedureOf, type Step } from './procedure/procedure';
import { requestOf } from './request';
import { skillName } from './skill-name';
import { Wordings } from './title';

const MAX_PHRASINGS = 6;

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
  const said = stemsOf(title);
  const objects = steps.map((step, place) => (place === 0 ? step.replace(/^\S+ /, '') : step));
  return [...stemsOf(objects.join(' ').replace(/<\w+>/g, ''))].filter((stem) => !said.has(stem)).length;
}

/** Where among the agent's steps the owner's own words go, or `undefined` if the steps do all that they ask. */
function placeOfRequest(cases: readonly Case[], done: Step[], saysMore: boolean): number | undefined {
  const acts = done.filter((step) => !onlyLooks(step));
  if (acts.some(({ type, isOnSubject }) => type !== 'edit' && isOnSubject)) return saysMore ? 0 : undefined;
  const work = placeOfWork(cases, done);
  if (work !== undefined) return work;
  if (acts.length === 0) return done.length;
  return saysMore || acts.some(({ type }) => type === 'edit') ? 0 : undefined;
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
export function draftSkill(group: Group, all: Mention[], cases: readonly Case[]): SkillDraft {
  const mentions = sampleOf(all);
  const { constants, varying } = valuesOf(mentions);
  const typical = byTypicality(mentions);
  const gist = jobOf(group.job ?? '')?.gist;
  const { title, steps: said, isAgreed } = requestOf(group, typical, mentions, cases, constants);
  const detail = wordsBeyond(title, said);
  const asked = detail > 0 || said.length > 1 || varying.length > 0 ? said : [title];
  const request = [title, ...asked].join('\n');
  const done = procedureOf(cases, [request, gist, group.job].join('\n'));
  const pitfalls = pitfallsIn(cases);
  const [template, next] = [templateOf(done), nextRequest(cases)];

  const place = placeOfRequest(cases, done, detail > 0);
  const isOneEdit = done.length === 1 && asked.length === 1 && /^(?:Update|Write) `/.test(done[0]?.text ?? '');
  const { steps, commands, commandsAfter } = isOneEdit
    ? interleaved([`${asked[0]} (${codeSpan(done[0]?.subject ?? '')})`], [], 0)
    : interleaved(place === undefined ? [] : asked, done, place ?? 0, template);
  const extras = [...pitfalls, template, next].filter(Boolean).length;
  // A word or two more is only another way to ask. Parts that the title has no room for are news.
  const news =
    newsIn(done, request) + extras + (detail > 1 ? (asked.length > 1 && asked.every(givesOrder) ? 1 : 0.5) : 0);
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
