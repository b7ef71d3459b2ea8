// The same error in several sessions, together with what fixed it.
import path from 'node:path';
import type { Draft, Pattern } from '@/harvest/drafting/pattern';
import { groupBy, uniqueBy } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import { literal } from '@/lib/base/regex';
import { stepsOf } from '@/lib/base/shell/steps';
import { counted } from '@/lib/base/wording/counts';
import { locateProject } from '@/lib/core/projects/locate';
import { loadLessons } from '@/lib/lessons/files/load';
import { matcherOf } from '@/lib/lessons/fire/match';
import type { Detector, History } from '../detector';
import { type Episode, outputOf, readEpisodes } from './errors-episodes';
import type { Fix } from './errors-fix';
import { triggerFor } from './errors-signature';

const MAX_FIX_STEPS = 3;
const MAX_COMMAND_LENGTH = 90;
const MAX_TITLE_ERROR_LENGTH = 70;

const hasFix = ({ fixes }: Episode, key: string) => fixes.some((fix) => fix.key === key);
const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text);

/** The episodes that share the most common fix. */
function withCommonestFix(episodes: readonly Episode[]): { fix: Fix; sharing: Episode[] } | undefined {
  const uses = episodes.flatMap((episode) =>
    uniqueBy(episode.fixes, ({ key }) => key).map((fix) => ({ fix, episode })),
  );
  const [best = []] = [...groupBy(uses, ({ fix }) => fix.key).values()].sort((a, b) => b.length - a.length);
  return best[0] && best.length > 1 ? { fix: best[0].fix, sharing: best.map(({ episode }) => episode) } : undefined;
}

/**
 * One message can have several causes, each with its own fix. A message that was fixed in a new place every time,
 * such as a type error, has nothing to teach and makes no group.
 */
function groupByFix(episodes: readonly Episode[]): Episode[][] {
  const groups: Episode[][] = [];
  let rest = [...episodes];
  for (let best = withCommonestFix(rest); best; best = withCommonestFix(rest)) {
    const sharing = new Set(best.sharing);
    // A file that is often edited will now and then be edited after the same error.
    if (best.fix.how !== 'edit' || sharing.size > Math.max(2, episodes.length / 2) || episodes.length === 2) {
      groups.push(best.sharing);
    }
    rest = rest.filter((episode) => !sharing.has(episode));
  }
  const [only] = groups;
  if (groups.length !== 1 || !only || only.length <= episodes.length / 2) return groups;
  return [episodes.filter((episode) => episode.isProven || only.includes(episode))];
}

/** A command as it would be typed in the project: a repository holds no path of this machine. */
function portable(command: string, { session }: Episode): string {
  const folder = literal(path.basename(session.project ?? '') || '.');
  const relative = command.replace(new RegExp(`(?<![\\w.])~?/(?:[^\\s/'"]+/)*?${folder}(?![\\w.-])`, 'g'), '.');
  return cut(relative.replace(/^cd \. && /, ''), MAX_COMMAND_LENGTH);
}

function describeFix({ how, text }: Fix, episode: Episode): string {
  const code = codeSpan(portable(text, episode));
  return { run: `run ${code}`, 'rerun-as': `run it as ${code}`, edit: `edit ${code}` }[how];
}

function failingCommand(episode: Episode): string {
  return codeSpan(portable(stepsOf(episode.command).join(' && '), episode));
}

/** The steps that most of the sessions took, in the words of the latest session that took the commonest one. */
function sharedFix(episodes: readonly Episode[]): { steps: string; example: Episode; sessions: number } | undefined {
  const sharing = withCommonestFix(episodes)?.sharing ?? episodes.slice(-1);
  const example = sharing.at(-1);
  if (!example) return undefined;
  const isShared = ({ key }: Fix) =>
    sharing.filter((episode) => hasFix(episode, key)).length > sharing.length * (2 / 3);
  const fixes = uniqueBy(example.fixes, ({ key }) => key)
    .filter(isShared)
    .slice(-MAX_FIX_STEPS);
  return { steps: fixes.map((fix) => describeFix(fix, example)).join(', then '), example, sessions: sharing.length };
}

/** Whether a lesson fires on this error already. */
function isCovered(history: History, project: string | null, episodes: readonly Episode[]): boolean {
  const { pantry } = history;
  const { lessons } = loadLessons(pantry, locateProject(project ?? pantry.userHome));
  const fires = matcherOf(lessons.filter(({ expired }) => !expired).flatMap(({ triggers }) => triggers));
  return episodes.every((episode) => fires({ on: 'error', text: outputOf(history, episode) }));
}

function draftLesson(episodes: readonly Episode[]): Draft | null {
  const fix = sharedFix(episodes);
  if (!fix) return null;
  const error = triggerFor(episodes.map(({ signature }) => signature));
  const proven = episodes.filter(({ isProven }) => isProven).length;
  const outcome = proven > 0 ? `the command then passed in ${proven}` : 'the error did not return';
  const steps = fix.steps.replaceAll('`', '');
  return {
    title: `${steps.charAt(0).toUpperCase()}${steps.slice(1)} on "${cut(error, MAX_TITLE_ERROR_LENGTH)}"`,
    gist: 'Teach the fix for an error that keeps coming back',
    why: `The same error came up in ${counted(episodes.length, 'session')}. The same fix followed in ${fix.sessions}, and ${outcome}.`,
    weight: proven > 0 ? 1.2 : 0.7,
    change: {
      type: 'lesson',
      text: `When ${failingCommand(fix.example)} fails with ${codeSpan(error)}, ${fix.steps}.`,
      // A command trigger would use up the lesson's one firing before the error came.
      triggers: { errors: [error], files: [], commands: [], topics: [] },
    },
  };
}

function toPattern(history: History, episodes: Episode[]): Pattern {
  const pattern = `The same error again: ${triggerFor(episodes.map(({ signature }) => signature))}`;
  return {
    occurrences: episodes.map((episode) => {
      const fixes = uniqueBy(episode.fixes, ({ key }) => key).slice(-MAX_FIX_STEPS);
      const steps = fixes.map((fix) => describeFix(fix, episode)).join(', then ');
      const quote = `${failingCommand(episode)} failed with "${triggerFor([episode.signature])}". The fix: ${steps}.`;
      const { harness, id: session } = episode.session;
      return {
        source: `error ${episode.id}`,
        harness,
        session,
        at: episode.at,
        pattern,
        quote: quote.replaceAll('`', ''),
      };
    }),
    draft(occurrences, project) {
      const sources = new Set(occurrences.map(({ source }) => source));
      const quotable = episodes.filter(({ id }) => sources.has(`error ${id}`));
      return isCovered(history, project, quotable) ? null : draftLesson(quotable);
    },
  };
}

export const detectRepeatedErrors: Detector = async (history) =>
  (await readEpisodes(history))
    .flatMap(groupByFix)
    // On a closer look, only a command that passed shows that an error was fixed.
    .map((episodes) => (history.isStrict('loop') ? episodes.filter(({ isProven }) => isProven) : episodes))
    .filter((episodes) => episodes.length > 1)
    .map((episodes) => toPattern(history, episodes));
