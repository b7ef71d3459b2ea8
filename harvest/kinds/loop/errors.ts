// The same error in several sessions: its cause in the owner's instructions, else its fix, else what it costs.
import { eq } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { Draft, Occurrence, Pattern } from '@/harvest/drafting/pattern';
import { groupBy, unique, uniqueBy } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import { counted } from '@/lib/base/wording/counts';
import { locateProject } from '@/lib/core/projects/locate';
import { loadLessons } from '@/lib/lessons/files/load';
import { matcherOf } from '@/lib/lessons/fire/match';
import type { Detector, History } from '../detector';
import { instructions, placeOf, type Statement, titleFrom } from '../statements';
import { causeOf, linesGiving } from './errors-cause';
import { names } from './errors-difference';
import { commonest, errorGroups, keyOf, type Met, type SharedFix, sharedFix } from './errors-groups';
import { triggerFor } from './errors-signature';
import { describeFix, describeFixes, errorSpan } from './errors-wording';

/** Something is missing or refused. Any other error without a shared fix is a bug of the day. */
const OF_THE_SETUP =
  /not (?:found|installed|running|set)|missing|no such|no module|cannot find module|unknown|unrecognized|denied|refused|in use/i;
/** A lesson with this trigger would fire on every mistyped path. */
const ANY_MISSING_FILE =
  /no such file or directory(?:, \w+|:) ['"]?\*['"]?$|(?:^|: )['"]?\*['"]?: no such file or directory$/i;
const KEEPS_FOLDER = 'The shell may still be where an earlier `cd` left it.';
/** Mending an instruction ends the error, where a lesson only shortens it. */
const WEIGHTS = { cause: 3, fix: 1.2, report: 0.5 };

const sessionsIn = (met: readonly Met[]) => unique(met.map(({ session }) => session)).length;
const commandOf = (met: readonly Met[]) => commonest(met, ({ command }) => command)[0]?.command ?? '';

/** One for each message, the commonest first. */
function triggersOf(met: readonly Met[]): string[] {
  return [...groupBy(met, ({ signature }) => signature.key).values()]
    .sort((a, b) => b.length - a.length)
    .map((same) => triggerFor(same.map(({ signature }) => signature)));
}

/** Whether a lesson fires on this error already. */
function isCovered({ pantry, db }: History, project: string | null, met: readonly Met[]): boolean {
  const { lessons } = loadLessons(pantry, locateProject(project ?? pantry.userHome));
  const fires = matcherOf(lessons.filter(({ expired }) => !expired).flatMap(({ triggers }) => triggers));
  const outputOf = ({ ids: [id = ''] }: Met) => db.select().from(events).where(eq(events.id, id)).get()?.detail ?? '';
  return met.every((one) => fires({ on: 'error', text: outputOf(one) }));
}

/** Whether one line has both what fails and what works. */
function isWrittenDown(said: readonly Statement[], { steps }: SharedFix, error: string): boolean {
  const pairs = steps.map((fix) =>
    fix.how === 'change' && fix.removed && fix.added ? [fix.removed, fix.added] : [error],
  );
  return pairs.every((both) => both.reduce(linesGiving, said).length > 0);
}

/** Whether the error says it all: the folder is not there, or a program that can be left out is not. */
function needsNoTelling({ steps: [fix, ...more] }: SharedFix, error: string): boolean {
  if (!fix || more.length > 0) return false;
  if (fix.how === 'folder') return fix.added === '';
  return fix.how === 'change' && fix.command === '' && fix.added === '' && /not found/i.test(error);
}

function draftFix(history: History, project: string | null, met: readonly Met[], shared: SharedFix): Draft | null {
  const errors = triggersOf(met);
  const [error = ''] = errors;
  const said = instructions(history.pantry, project);
  if (isWrittenDown(said, shared, error)) return null;
  const [fix, ...more] = shared.steps;
  const remedy = describeFixes(shared.steps);
  const recovered = sessionsIn(met.filter(({ recovery }) => recovery));
  const why = `The same error came up in ${counted(sessionsIn(met), 'session')}. Of the ${recovered} that got past it, ${sessionsIn(shared.sharing)} did so in this way.`;
  const cause = fix?.how === 'change' && more.length === 0 && causeOf(history, project, said, { fix, error });
  if (cause) {
    return {
      title: titleFrom(`Fix ${cause.line.path}: ${remedy}`, remedy, 'Correct an instruction that keeps failing'),
      gist: 'Correct an instruction that keeps failing',
      why: `${placeOf(cause.line)} leads to a command that fails. ${why}`,
      weight: WEIGHTS.cause,
      change: cause.change,
    };
  }
  const own = errors.filter((trigger) => !ANY_MISSING_FILE.test(trigger));
  if (!own[0] || needsNoTelling(shared, error) || isCovered(history, project, met)) return null;
  const command = codeSpan(commandOf(shared.sharing));
  const gist = 'Teach the fix for an error that keeps coming back';
  const brief = fix?.how === 'change' && more.length === 0 ? remedy : `When ${command} fails, ${remedy}`;
  return {
    title: titleFrom(brief, remedy, `Teach the fix for ${command}`, gist),
    gist,
    why,
    weight: WEIGHTS.fix,
    change: {
      type: 'lesson',
      text: `When ${command} fails with ${errorSpan(own[0])}, ${remedy}.${fix?.how === 'folder' ? ` ${KEEPS_FOLDER}` : ''}`,
      // A command trigger would use up the lesson's one firing before the error came.
      triggers: { errors: own, files: [], commands: [], topics: [] },
    },
  };
}

/** The file that most of the sessions edited on the way. What they changed in it is not known. */
function commonEdit(met: readonly Met[]): string | undefined {
  const edits = met.flatMap(({ recovery }) => unique(recovery?.edits ?? []));
  const same = commonest(edits, (file) => file);
  return same.length * 2 > met.length ? same[0] : undefined;
}

/** No fix is known, so nothing is taught: the failure and its cost, and any instruction that names what is missing. */
function draftReport(history: History, project: string | null, met: readonly Met[]): Draft | null {
  if (isCovered(history, project, met)) return null;
  const [[error = ''], command] = [triggersOf(met), commandOf(met)];
  const missing = command.split(' ').some((word) => names(error, word)) ? command : undefined;
  const [line] = missing ? linesGiving(instructions(history.pantry, project), missing) : [];
  const fixes = met.flatMap(({ recovery }) => uniqueBy(recovery?.fixes ?? [], keyOf));
  const tried = [...groupBy(fixes, keyOf).values()].flatMap(([fix, ...same]) =>
    fix && same.length > 0 ? `${describeFix(fix)} (${same.length + 1})` : [],
  );
  const file = commonEdit(met);
  const failures = met.reduce((sum, { ids }) => sum + ids.length, 0);
  const gist = 'Find the cause of an error that keeps coming back';
  const text = [
    `${codeSpan(command)} failed with ${errorSpan(error)}: ${counted(failures, 'failure')} in ${counted(sessionsIn(met), 'session')}.`,
    file ? `Most of them edited ${codeSpan(file)} before it passed.` : 'No one fix worked in most of them.',
    tried.length > 0 ? `What some did: ${tried.join('; ')}.` : '',
    line ? `${placeOf(line)} asks for it.` : '',
  ];
  return {
    title: titleFrom(
      `Find the cause of "${error.replace(/^error: /i, '')}"`,
      `Find out why ${codeSpan(command)} keeps failing`,
      gist,
    ),
    gist,
    why: 'The same command failed with the same error in each session.',
    weight: WEIGHTS.report,
    thin: true,
    change: { type: 'hook', text: text.filter(Boolean).join(' ') },
  };
}

/** One command keeps missing something, and neither an edit of the day nor a plain rerun gets past it. */
function isWorthReporting(met: readonly Met[]): boolean {
  const isMost = (some: readonly Met[]) => some.length * 2 > met.length;
  const passedUnchanged = met.filter(({ recovery }) => recovery?.fixes.length === 0);
  return (
    OF_THE_SETUP.test(met[0]?.signature.key ?? '') &&
    isMost(commonest(met, ({ command, signature }) => `${command} ${triggerFor([signature])}`)) &&
    (!isMost(passedUnchanged) || commonEdit(met) !== undefined)
  );
}

/** Every failure adds to the cost. A session's signal is the one that the ledger has already, else its first. */
function occurrencesOf(one: Met, pattern: string, shared?: SharedFix): Occurrence[] {
  const { harness, id: session } = one.session;
  // What one session happened to run is no fix.
  const fixes =
    shared?.steps.flatMap((step) => one.recovery?.fixes.find((fix) => keyOf(fix) === keyOf(step)) ?? []) ?? [];
  const then = fixes.length > 0 ? ` What worked next: ${describeFixes(fixes)}.` : '';
  const quote = `${one.command} failed with "${triggerFor([one.signature])}".${then}`.replaceAll('`', '');
  return one.ids.map((id, place) => {
    const cost = { turns: 0, failures: 1, minutes: place === 0 ? one.minutes : 0 };
    return { source: `error ${id}`, harness, session, at: one.at + place, pattern, quote, cost };
  });
}

function toPattern(history: History, met: Met[]): Pattern {
  const pattern = `The same error again: ${triggersOf(met)[0]}`;
  const known = sharedFix(met);
  return {
    occurrences: met.flatMap((one) => occurrencesOf(one, pattern, known)),
    draft(occurrences, project) {
      const sources = new Set(occurrences.map(({ source }) => source));
      const sessions = new Set(
        met.filter(({ ids }) => ids.some((id) => sources.has(`error ${id}`))).map(({ session }) => session),
      );
      const quotable = met.filter(({ session }) => sessions.has(session));
      const shared = sharedFix(quotable);
      return shared ? draftFix(history, project, quotable, shared) : draftReport(history, project, quotable);
    },
  };
}

export const detectRepeatedErrors: Detector = async (history) =>
  (await errorGroups(history))
    // On a closer look, only an error with a fix is worth the owner's time.
    .filter((met) => sharedFix(met) || (!history.isStrict('loop') && isWorthReporting(met)))
    .map((met) => toPattern(history, met));
