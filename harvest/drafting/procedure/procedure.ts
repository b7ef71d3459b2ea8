// What the agent did for a request, time after time, in the order in which it did it.
import { codeSpan } from '@/lib/base/files/markdown';
import type { Action, Ran } from './actions';
import { type Case, Support, type Use, usesIn } from './cases';
import { editSteps } from './edits';
import { onlyLooks, withoutPadding } from './everyday';
import { lineUp } from './line-up';

const MAX_STEPS = 10;

export interface Step {
  type: Action['type'];
  /** A command line, or a sentence. */
  text: string;
  /** The command's key, the file or the skill. */
  subject: string;
  isOnSubject: boolean;
  uses: Use[];
}

const worked = (action: Action): action is Ran => action.type === 'command' && !action.failed;
const isSkill = (action: Action): action is Action => action.type === 'skill';

/** Whether `a` came before `b` (1) or after it (-1) in most of the cases that had both. */
function precedes(a: Step, b: Step): number {
  const votes = a.uses.map(({ of, action }) => {
    const other = b.uses.find((use) => use.of === of);
    return other ? Math.sign(of.actions.indexOf(other.action) - of.actions.indexOf(action)) : 0;
  });
  return Math.sign(votes.reduce((sum, vote) => sum + vote, 0));
}

/** Next is always the step that fewest of the others came before. Of two that never met, it is the one that ran sooner. */
function inOrder(steps: readonly Step[]): Step[] {
  const waitsFor = (step: Step) => steps.filter((other) => precedes(other, step) > 0).length;
  const lateness = ({ uses }: Step) =>
    uses.reduce((sum, { of, action }) => sum + of.actions.indexOf(action) / of.actions.length, 0) / uses.length;
  const [first] = steps.toSorted(
    (a, b) => waitsFor(a) - waitsFor(b) || Number(onlyLooks(b)) - Number(onlyLooks(a)) || lateness(a) - lateness(b),
  );
  return first ? [first, ...inOrder(steps.filter((step) => step !== first))] : [];
}

/** A command's key, with any name that it is given every time: `gh workflow run` says less than `gh workflow run Deploy`. */
function nameOf(key: string, uses: readonly Use<Ran>[]): string {
  if (key.startsWith('git ') || uses.length < 2) return key;
  const last = key.split(' ').at(-1) ?? '';
  const [name = '', ...others] = uses.map(({ action: { words } }) => words[words.indexOf(last) + 1]);
  return /^\w[\w.-]*$/.test(name) && others.every((other) => other === name) ? `${key} ${name}` : key;
}

export function procedureOf(cases: readonly Case[], request: string): Step[] {
  const support = new Support(cases, request);
  const commands = [...usesIn(cases, worked)].flatMap(([subject, uses]) => {
    const name = nameOf(subject, uses);
    const text = support.holds(name, uses) && lineUp(uses.map(({ action }) => action));
    return text ? { type: 'command' as const, text, subject, name, uses } : [];
  });
  const skills = [...usesIn(cases, isSkill, ({ key }) => key.split(':').at(-1) ?? key)]
    .filter(([subject, uses]) => support.holds(subject, uses))
    .map(([subject, uses]) => ({ type: 'skill' as const, text: `Use the skill ${codeSpan(subject)}`, subject, uses }));
  const edits = editSteps(cases, support).map(({ place, ...step }) => ({
    ...step,
    type: 'edit' as const,
    subject: place,
  }));

  const steps = [...skills, ...edits, ...commands]
    .map((step): Step => ({ ...step, isOnSubject: support.isOnSubject('name' in step ? step.name : step.subject) }))
    .sort((a, b) => b.uses.length - a.uses.length)
    .slice(0, MAX_STEPS);
  return withoutPadding(inOrder(steps));
}

/** How many of the steps came before the request's own edits, or `undefined` if it seldom led to any. */
export function placeOfWork(cases: readonly Case[], steps: readonly Step[]): number | undefined {
  const isWork = (action: Action): action is Action =>
    action.type === 'edit' && !steps.some(({ uses }) => uses.some((use) => use.action.key === action.key));
  const uses = usesIn(cases, isWork, () => '').get('') ?? [];
  const focused = cases.filter(({ isFocused, actions }) => isFocused && actions.length > 0);
  const own = uses.filter(({ of }) => of.isFocused);
  if (own.length < 2 || own.length * 2 < focused.length) return undefined;
  const later = steps.findIndex((step) => !onlyLooks(step) && precedes(step, { ...step, uses: own }) <= 0);
  return later < 0 ? steps.length : later;
}
