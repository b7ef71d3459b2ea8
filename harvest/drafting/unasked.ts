// Requests that go with other work, and so are better as rules: a skill would still need asking for.
import path from 'node:path';
import type { Db } from '@/db/connection';
import type { Group } from '@/harvest/grouping';
import { clausesOf } from '@/harvest/text/clauses';
import { languageOf } from '@/harvest/text/languages';
import { jobOf } from '@/harvest/text/match-job';
import { unique } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import { stemsOf } from '@/lib/base/wording/stems';
import { editsBefore } from '@/lib/history/episodes/read';
import { type Case, sessionsOf } from './procedure/cases';
import type { Step } from './procedure/procedure';
import { commonest, NEARLY_ALL } from './procedure/slots';
import type { SkillDraft } from './skill';

/** What others will see, or what cannot be taken back, is done only when it is asked for. */
const NEEDS_ASKING =
  /^(?:git|gh|glab|ssh|scp|rsync|curl|rm|kubectl|terraform|aws|az|gcloud)\b|\b(?:deploy|publish|release|push|upload)/;
const FINISHING_WORDS =
  /\b(?:test|lint|check|verify|format|build|compile|generate|change(?:set|log)|docs?|readme|mark)|latex/i;
const MAX_NAMED = 3;

/** How this project does it: " (`pnpm test`)". */
export function howItIsDone(done: readonly Step[]): string {
  const named = done.filter(({ type, subject, text, isOnSubject }) => {
    const isBrief = !text.includes('\n') && subject !== '' && !NEEDS_ASKING.test(subject);
    return isBrief && type !== 'skill' && (isOnSubject || done.length === 1);
  });
  const spans = named
    .slice(0, MAX_NAMED)
    .map(({ type, text, subject }) => codeSpan(type === 'command' ? text : subject));
  return spans.length > 0 ? ` (${spans.join(', ')})` : '';
}

export interface Rule {
  title: string;
  text: string;
  thin: boolean;
}

/** " to `*.tex` files", if nearly all the changes were to one sort of file. */
function sortOf(edits: readonly string[][]): string {
  const sorts = commonest(edits.flatMap((files) => unique(files.map((file) => path.posix.extname(file)))));
  return sorts.length >= edits.length * NEARLY_ALL && sorts[0] ? ` to ${codeSpan(`*${sorts[0]}`)} files` : '';
}

/** The rule for a request that nearly always follows the agent's edits and only completes them, if this is one. */
export function afterthoughtRule(db: Db, group: Group, cases: readonly Case[], skill: SkillDraft): Rule | undefined {
  const { asked, done, draft, isAgreed } = skill;
  const edits = cases.map(({ mention }) => editsBefore(db, mention.turn)).filter((files) => files.length > 0);
  const [step, ...others] = asked;
  const job = jobOf(group.job ?? '');
  // What belongs with a change, such as its changelog entry, is also asked for in a later session, where no edit comes before it.
  const isCompanion = job?.rule !== undefined && done.some(({ type, isOnSubject }) => type === 'edit' && isOnSubject);
  const followsEdits = edits.length >= Math.max(2, cases.length * 0.6);
  if (!step || others.length > 0 || !isAgreed || !(followsEdits || isCompanion)) return undefined;
  const how = howItIsDone(done);
  const isEnglish = !/[^\P{L}a-z]/iu.test(step) && languageOf(step) === languageOf('');
  if (job?.rule && (job.rule.includes('before you finish') || !isEnglish || /<\w+>/.test(step))) {
    return { title: job.rule.replace(/\..*/, ''), text: job.rule.replace('.', `${how}.`), thin: how === '' };
  }
  const isFinishing = [step, ...done.map(({ subject }) => subject)].some((text) => FINISHING_WORDS.test(text));
  const needsAsking = /<\w+>/.test(step) || done.some(({ subject }) => NEEDS_ASKING.test(subject));
  if (job ? !job.rule : !how || !isFinishing || needsAsking || !isEnglish) return undefined;
  const file = done.find(
    ({ type, subject }) => type === 'edit' && step.toLowerCase().endsWith(` ${subject.toLowerCase()}`),
  );
  const named = file ? step.slice(0, -file.subject.length) + codeSpan(file.subject) : step + how;
  const order = named.charAt(0).toLowerCase() + named.slice(1).replace(/ for (?:this|the) change\b/, '');
  const sort = done.some(({ type }) => type === 'command') ? sortOf(edits) : '';
  return {
    title: `${draft.title.replace(/ for (?:this|the) change$/, '')} before you finish`,
    text: `Before you finish a change${sort} that calls for it, ${order}. Do not wait to be asked.`,
    thin:
      how === '' && job !== undefined && (draft.title === job.gist || clausesOf(step).every(({ isClose }) => isClose)),
  };
}

/**
 * "Use the search tool" says how to do other work. So does a whole sentence that is added to prompt after prompt, and
 * never stands alone. Neither need be asked for.
 */
export function mannerRule(cases: readonly Case[], { asked, done, draft, isAgreed }: SkillDraft): Rule | undefined {
  const [step, ...others] = asked;
  if (!step || others.length > 0 || !isAgreed || done.length > 0 || /<\w+>|@/.test(step)) return undefined;
  const clauses = cases.flatMap(({ mention }) => mention.clauses.map(({ clause }) => clause));
  const isOther =
    clauses.filter(({ job, mood }) => job || mood === 'question').length > clauses.length * (1 - NEARLY_ALL);
  if (isOther || NEEDS_ASKING.test(step.toLowerCase())) return undefined;
  const isMeans = clauses.filter(({ action }) => action === 'use').length >= Math.max(3, clauses.length * 0.6);
  const isRider = sessionsOf(cases) >= 5 && cases.every(({ isFocused }) => !isFocused) && stemsOf(step).size > 5;
  return isMeans || isRider ? { title: draft.title, text: `${step}.`, thin: false } : undefined;
}

/** A branch that is asked for along with task after task is how the owner wants any task begun. */
export function branchRule(cases: readonly Case[], { asked, done }: SkillDraft): Rule | undefined {
  const branching = done.find(({ subject, isOnSubject }) => isOnSubject && subject === 'git checkout -b');
  const withTasks = cases.filter(({ isFocused }) => !isFocused);
  if (!branching || asked.length > 1 || sessionsOf(withTasks) < 5 || withTasks.length < cases.length * NEARLY_ALL)
    return undefined;
  return {
    title: 'Start each change on a new branch',
    text: `Before you start a change on the default branch, create a branch for it (${codeSpan(branching.text)}).`,
    thin: false,
  };
}
