// A rules file that names a test, lint, build or install command which the project does not have.
import type { Pattern } from '@/harvest/drafting/pattern';
import { groupBy } from '@/lib/base/collections';
import { codeSpansIn } from '@/lib/base/files/markdown';
import { isInside } from '@/lib/base/files/names';
import { locateProject } from '@/lib/core/projects/locate';
import { ruleFiles } from '@/lib/core/rules/in-force';
import { sessionKey } from '@/lib/history/sessions/key';
import { Reader } from '@/lib/lessons/files/reader';
import { sourcesOf } from '@/lib/profile/describe';
import { invocationOf, scriptCalled } from '@/lib/profile/invocation';
import { readPackages } from '@/lib/profile/packages';
import { type CommandFact, readProfile } from '@/lib/profile/profile';
import type { Purpose } from '@/lib/profile/tools';
import type { Detector, History } from '../detector';
import { projectsOf } from '../moved-paths';
import { asWords, editOf, firstPassage, placeOf, type Statement, statementsIn, titleFrom } from '../statements';
import { runsOf } from './runs-of';

/** A line that warns against a command is right to name it. */
const WARNS = /\b(?:never|not|no|avoid|instead|rather|wrong|bad|formerly|used to)\b|n['’]t\b|❌/i;
/** The command may be meant for another folder. */
const ELSEWHERE = /\bcd \S|\b(?:in|from|inside|under) (?:the )?`?[\w.-]+\//i;
/** The lines above a command that may say either. */
const CONTEXT_LINES = 3;
/** With this many failures, the repeated error leads to the same line. */
const REPEATED_FAILURES = 3;

function commandsNamed(line: Statement): { line: Statement; named: string; purpose: Purpose }[] {
  const { text, isCode, lines, number } = line;
  const context = isCode ? lines.slice(Math.max(0, number - 1 - CONTEXT_LINES), number).join('\n') : text;
  if (WARNS.test(context) || ELSEWHERE.test(context)) return [];
  const code = isCode ? [text.replace(/^\s*\$ | #.*/g, '')] : codeSpansIn(text);
  return code.flatMap((written) => {
    const named = written.trim();
    if (/^(?:npm|pnpm|yarn|bun) install$/.test(named)) return { line, named, purpose: 'install' };
    const called = scriptCalled(named);
    return called?.typed === named ? { line, named, purpose: called.purpose } : [];
  });
}

function toPattern(passage: [Statement, ...Statement[]], named: string, fact: CommandFact): Pattern {
  const [line] = passage;
  const gist = 'Correct a command in the rules';
  return {
    occurrences: fact.sessions.map(({ harness, session, at }) => ({
      source: `wrong command ${line.path} ${named} ${sessionKey(harness, session)}`,
      ...{ harness, session, at },
      pattern: `Ran another command than ${line.path} names`,
      quote: `Ran ${fact.command}, where ${line.path} says ${named}`,
    })),
    draft: (sightings) => ({
      title: titleFrom(`Fix ${line.path}: \`${named}\` should be \`${fact.command}\``, gist),
      gist,
      why: `${placeOf(line)} names ${named}, but this project's command is ${fact.command} (${sourcesOf(fact)}).`,
      weight: Math.min(1, 4 / sightings.length),
      change: editOf(passage, (text) => text.replace(asWords(named), () => fact.command)),
    }),
  };
}

async function wrongCommandsIn(history: History, project: string): Promise<Pattern[]> {
  const { pantry } = history;
  const mentions = ruleFiles(pantry, project)
    .filter((file) => isInside(project, file))
    .flatMap((file) => statementsIn(pantry, project, file).flatMap(commandsNamed));
  const reader = new Reader();
  const packages = mentions.length > 0 ? readPackages(reader, project) : [];
  const wrong = mentions.filter(({ named }) => !packages.some((one) => invocationOf(named.split(' '), one, project)));
  // A manifest that cannot be read may well define it.
  if (wrong.length === 0 || reader.problems.length > 0) return [];
  const { commands } = await readProfile(pantry, locateProject(project));
  return [...groupBy(wrong, ({ line, named }) => `${line.file} ${named}`).values()].flatMap((same) => {
    const passage = firstPassage(same.map(({ line }) => line));
    const { named = '', purpose = 'test' } = same[0] ?? {};
    const [fact, ...others] = commands[purpose];
    if (!passage || !fact || others.length > 0 || asWords(fact.command).test(passage[0].text)) return [];
    const { passed, failed } = runsOf(history, project, named);
    return passed >= fact.sessions.length || failed >= REPEATED_FAILURES ? [] : toPattern(passage, named, fact);
  });
}

export const detectWrongCommands: Detector = async (history) =>
  (await Promise.all(projectsOf(history).map((project) => wrongCommandsIn(history, project)))).flat();
