// The items that come from how lessons have fared.
import { setFields } from '@/lib/base/files/front-matter';
import { counted } from '@/lib/base/wording/counts';
import { editLesson, writeEdits } from '../files/edit';
import { type Lesson, type Trigger, triggerKey } from '../files/lesson';
import { shownPath } from '../files/places';
import { changeTrigger } from '../files/trigger-history';
import { countedByHand, type Tally, tally, tallyTrigger } from '../judge/score';
import { advice, type Chore, isOwnedBy, type Site } from './item';

const MIN_JUDGED = 3;
const KEEPS_FIRING = 5;

const ownFirings = (site: Site, lesson: Lesson) => site.firingsOf(lesson).filter(({ isOwn }) => isOwn);
const isWeak = ({ helped, notHelped }: Tally) => helped + notHelped >= MIN_JUDGED && helped < notHelped;
const record = ({ helped, notHelped }: Tally) =>
  `helped in ${helped} of ${counted(helped + notHelped, 'judged firing')}`;

function weakTrigger(site: Site, lesson: Lesson, trigger: Trigger, score: Tally): Chore {
  const { on, match, entry } = trigger;
  const reason = `The ${on} trigger "${match}" of ${lesson.id} ${record(score)}. Narrow it, reword the lesson, or drop it.`;
  const chore = advice('trigger', `${lesson.id}:${triggerKey(trigger)}`, [lesson], reason);
  if (entry || !isOwnedBy(site, lesson)) return chore;
  const drop = () =>
    editLesson(lesson, ({ frontMatter }) => changeTrigger(frontMatter, 'dropped', trigger, site.pantry.now()));
  return {
    ...chore,
    action: 'Drop the trigger, and keep the lesson',
    ticked: true,
    carryOut() {
      writeEdits([drop()]);
      site.dropped.add(trigger);
    },
  };
}

export function weakTriggers(site: Site): Chore[] {
  return site.lessons.flatMap((lesson) => {
    const firings = ownFirings(site, lesson);
    const weak = lesson.triggers.flatMap((trigger) => {
      const score = tallyTrigger(lesson, trigger, firings);
      return isWeak(score) ? [weakTrigger(site, lesson, trigger, score)] : [];
    });
    const byHand = tally([], countedByHand(lesson));
    if (weak.length > 0 || lesson.triggers.length < 2 || !isWeak(byHand)) return weak;
    return [
      advice('trigger', lesson.id, [lesson], `The triggers of ${lesson.id} ${record(byHand)}. Fix or drop some.`),
    ];
  });
}

function automationPrompt({ pantry, location }: Site, lesson: Lesson, fired: number): string {
  const file = shownPath(pantry, location.checkout, lesson.file);
  return [
    `The lesson ${lesson.id} in ${file} has had to be told to ${counted(fired, 'session')}. It says:`,
    lesson.text.replace(/^/gm, '> '),
    'Turn it into a lint rule or test, or remove its cause. Show that the check fails on the mistake and passes without it. Its message must name the fix.',
    `Then add "check: <the check's file or name>" to the lesson's front matter.`,
  ].join('\n\n');
}

export function lessonsToAutomate(site: Site): Chore[] {
  return site.lessons.flatMap((lesson) => {
    const { fired } = tally(ownFirings(site, lesson), countedByHand(lesson));
    if (fired < KEEPS_FIRING || lesson.check || lesson.expired) return [];
    const reason = `${lesson.id} keeps firing (${counted(fired, 'session')}). Turn it into a lint rule or test.`;
    return { ...advice('automate', lesson.id, [lesson], reason), prompt: automationPrompt(site, lesson, fired) };
  });
}

export function staleCounters(site: Site): Chore[] {
  const stale = site.lessons.flatMap((lesson) => {
    const { fired, helped } = tally(site.firingsOf(lesson));
    // With fewer lines than were once counted, this is not the whole log.
    const isBehind = fired > lesson.logged.fired || (fired === lesson.logged.fired && helped !== lesson.logged.helped);
    return isBehind && isOwnedBy(site, lesson) ? [{ lesson, logged: { fired, helped } }] : [];
  });
  if (stale.length === 0) return [];
  const refresh = ({ lesson, logged }: (typeof stale)[number]) => {
    const byHand = countedByHand(lesson);
    const counters = { fired: byHand.fired + logged.fired, helped: byHand.helped + logged.helped, logged };
    return editLesson(lesson, (markdown) => setFields(markdown, counters));
  };
  const reason = `The log has newer counts than the front matter of ${counted(stale.length, 'lesson')}.`;
  return [
    {
      ...advice(
        'counters',
        'all',
        stale.map(({ lesson }) => lesson),
        reason,
      ),
      action: 'Refresh their fired and helped',
      ticked: true,
      carryOut: () => writeEdits(stale.map(refresh)),
    },
  ];
}
