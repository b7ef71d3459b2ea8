// Whether a lesson helped, from what its session did after it fired.

import { goalOf, runs } from '@/lib/base/shell/steps';
import { type Lesson, titleOf, triggerKey } from '../files/lesson';
import { matcherOf } from '../fire/match';
import type { Firing, Judgement } from './firings';
import { countShared, isNegated, stemsOf } from './words';

/** A command (`output` is that of a failure), an edit, or a prompt of the owner's. */
export interface Turn {
  type: 'command' | 'edit' | 'prompt';
  at: number;
  text: string;
  failed: boolean | null;
  output: string | null;
}

/** A transcript may date a command by its start, and a hook fires at its end. */
const LONGEST_COMMAND_MS = 15 * 60_000;
const MAX_PROMPT_LENGTH = 600;
const REPEATED_SHARE = 0.6;
const PIPE = /\|&? *(?:tail|head|tee|cat|grep|rg|sed|less)\b/;
const REPROACH = /\b(?:again|told you|i said|already said|remember|still|how many times)\b/i;

const helped = (reason: string): Judgement => ({ outcome: 'helped', reason });
const notHelped = (reason: string): Judgement => ({ outcome: 'not-helped', reason });
const cannotTell = (reason: string): Judgement => ({ outcome: 'cannot-tell', reason });

function testFor(triggers: Lesson['triggers']): (turn: Turn) => boolean {
  const fires = matcherOf(triggers);
  return ({ type, text, output }) => {
    if (type !== 'command') return fires({ on: type === 'edit' ? 'file' : 'topic', text });
    return fires({ on: 'command', text }) || (output !== null && fires({ on: 'error', text: output }));
  };
}

/** The turn on which the lesson fired, or -1: the first that matches, since it fires once a session. */
function findAnchor(lesson: Lesson, firing: Firing, turns: readonly Turn[]): number {
  const same = lesson.triggers.filter((trigger) => triggerKey(trigger) === firing.trigger);
  const matches = testFor(same.length > 0 ? same : lesson.triggers.filter(({ on }) => on === firing.on));
  const created = lesson.created !== null && lesson.created <= firing.at ? lesson.created : 0;
  const earliest = Math.max(created, firing.at - LONGEST_COMMAND_MS);
  const near = turns.findIndex((turn) => turn.at >= earliest && matches(turn));
  return near >= 0 ? near : turns.findIndex(matches);
}

function repeatsCorrection(lesson: Lesson, after: readonly Turn[]): boolean {
  const point = stemsOf(titleOf(lesson).split(/[.!?。] /)[0] ?? '');
  return after.some(({ type, text }) => {
    if (type !== 'prompt') return false;
    const shared = countShared(point, stemsOf(text.slice(0, MAX_PROMPT_LENGTH)));
    const needed = REPROACH.test(text) || isNegated(text) ? point.size / 3 : point.size * REPEATED_SHARE;
    return shared >= Math.max(2, needed);
  });
}

/** A pipe reports the exit code of its last command, so `npm test | tail` succeeds whatever the tests did. */
function isPass({ type, text, failed }: Turn): boolean {
  return type === 'command' && failed === false && (!PIPE.test(text) || text.includes('pipefail'));
}

function findPass(goal: string, turns: readonly Turn[]): number {
  return turns.findIndex((turn) => isPass(turn) && runs(turn.text, goal));
}

export function judge(lesson: Lesson, firing: Firing, turns: readonly Turn[]): Judgement {
  // The index holds no reads, so a file lesson is placed by the clock.
  const place = firing.on === 'file' ? -1 : findAnchor(lesson, firing, turns);
  const anchor = turns[place];
  if (!anchor && firing.on !== 'file') return cannotTell('The transcript does not show what it fired on.');
  const after = anchor ? turns.slice(place + 1) : turns.filter(({ at }) => at > firing.at);

  const errors = lesson.triggers.filter(({ on }) => on === 'error');
  if (after.some(testFor(errors))) return notHelped('The error came up after it.');

  const pass = anchor?.type === 'command' ? findPass(goalOf(anchor.text), after) : -1;
  // Once the error is gone, a prompt with the lesson's words in it is about the next piece of work.
  const whileAtIssue = firing.on === 'error' && pass >= 0 ? after.slice(0, pass) : after;
  if (repeatsCorrection(lesson, whileAtIssue)) return notHelped('You had to say it again.');
  if (pass >= 0) return helped('The command then passed, and the error did not return.');
  if (firing.on === 'error') return cannotTell('The error did not return, but the command was not seen to pass.');
  if (errors.length > 0 && after.some(isPass) && anchor?.failed !== true) {
    return helped('Commands then passed, and its error never came.');
  }
  if (errors.length === 0 && after.some(({ type }) => type === 'prompt')) {
    return helped('You spoke again, and did not repeat the correction.');
  }
  return cannotTell('Nothing after it shows either way.');
}
