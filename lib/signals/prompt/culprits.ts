// The lines of the owner's own rules and skills that lead an agent into the trouble.
import { uniqueBy } from '@/lib/base/collections';
import { codeSpansIn, oneLine } from '@/lib/base/files/markdown';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactText } from '@/lib/core/privacy/redact';
import { Rulebook } from '@/lib/core/rules/rulebook';
import { listSkills } from '@/lib/core/skills/catalog';
import type { Proposal } from '../proposals/proposal';
import { portablePath, readersOf, targetFiles } from '../proposals/targets';
import { wordsOf } from '../proposals/wording';
import type { SightedEpisode } from './episodes';

const LINES_GIVEN = 4;

export interface Culprit {
  /** Relative to the project, or starting with `~/`. */
  file: string;
  line: number;
  text: string;
}

/** The commands that a line tells an agent to run: its code spans, or the whole of a line in a code block. */
function commandsIn(line: string): string[] {
  const spans = codeSpansIn(line);
  // One word, such as `git`, is in too many commands to blame.
  return (spans.length > 0 ? spans : [line.replace(/\s#.*/, '')]).map(oneLine).filter((code) => code.includes(' '));
}

/** Which lines to blame, and whether they are in the proposal's own file or in any that an agent reads. */
function suspicionOf({ change }: Proposal, episodes: readonly SightedEpisode[]) {
  if (change.type === 'edit') {
    const lines = change.before.split('\n').flatMap((line) => line.trim() || []);
    return { isInTarget: true, blames: (line: string) => lines.some((old) => line.includes(old)) };
  }
  if (change.type === 'use-existing') {
    const rule = wordsOf(change.name).join(' ');
    const blames = (line: string) =>
      change.what === 'rule' ? wordsOf(line).join(' ').includes(rule) : line.startsWith('description:');
    return { isInTarget: true, blames };
  }
  const failed = episodes.flatMap(({ trouble }) => (trouble ? ` ${oneLine(trouble.subject)} ` : []));
  const keepsFailing = (command: string) =>
    failed.filter((ran) => ran.includes(` ${command} `)).length >= Math.max(2, failed.length / 2);
  return failed.length > 0
    ? { isInTarget: false, blames: (line: string) => commandsIn(line).some(keepsFailing) }
    : null;
}

export function culpritsOf(pantry: Pantry, proposal: Proposal, episodes: readonly SightedEpisode[]): Culprit[] {
  const suspicion = suspicionOf(proposal, episodes);
  if (!suspicion) return [];
  const { project } = proposal;
  const book = new Rulebook(pantry, project);
  const files = suspicion.isInTarget
    ? targetFiles(pantry, proposal)
    : [
        ...readersOf(pantry, proposal).inUse.flatMap((harness) => book.loadedBy(harness)),
        ...listSkills(pantry, project).filter(({ fromPlugin }) => !fromPlugin),
      ].map(({ file }) => file);
  return uniqueBy(files, (file) => book.realPath(file))
    .flatMap((file) =>
      (book.text(file) ?? '')
        .split('\n')
        .flatMap((text, place) =>
          suspicion.blames(text)
            ? { file: portablePath(pantry, project, file), line: place + 1, text: redactText(pantry, text.trim()) }
            : [],
        ),
    )
    .slice(0, LINES_GIVEN);
}
