// The owner's standing rules: the files that harnesses really load, and the rules in them.
import path from 'node:path';
import { groupBy, unique } from '@/lib/base/collections';
import { orElse } from '@/lib/base/errors';
import { markdownLines, splitFrontMatter } from '@/lib/base/markdown/split';
import type { Harness } from '@/lib/harness/harness';
import { loadProjectSettings } from '../config/project-settings';
import type { Pantry } from '../pantry/pantry';
import { disk } from '../skills/disk';
import { type LoadedFile, Rulebook } from './rulebook';

export interface RulesFile extends LoadedFile {
  /** Whether it is the user's, for every project. */
  userWide: boolean;
  /** The ids of the harnesses that load it. */
  harnesses: string[];
}

export interface Rule {
  file: string;
  /** One line or bullet of a rules file. */
  text: string;
}

function loadedIn(pantry: Pantry, project: string | null, harnesses: readonly Harness[]): RulesFile[] {
  const book = new Rulebook(pantry, project);
  const loads = harnesses.flatMap((harness) => book.loadedBy(harness).map((file) => ({ ...file, by: harness.id })));
  return [...groupBy(loads, ({ file }) => book.realPath(file)).values()].flatMap((same) =>
    same.slice(0, 1).map(({ by: _, ...first }) => ({
      ...first,
      always: same.some(({ always }) => always),
      userWide: project === null,
      harnesses: same.map(({ by }) => by),
    })),
  );
}

/**
 * The rules files that a session in this project loads, the user's first, with imports followed and hidden files left
 * out. Names that link to one file are listed once. For `null`, the user's alone.
 */
export function rulesInForce(
  pantry: Pantry,
  project: string | null,
  harnesses: readonly Harness[] = pantry.harnesses,
): RulesFile[] {
  return unique([null, project]).flatMap((scope) => loadedIn(pantry, scope, harnesses));
}

/** The files that the project's settings name for rules. No harness loads one unless a rules file leads to it. */
export function guideFiles(pantry: Pantry, project: string | null): string[] {
  if (project === null) return [];
  return orElse([], () => {
    const { rules, voice, figures } = loadProjectSettings(pantry.config, project).files;
    return [rules, voice, figures].flatMap((file) => (file ? [path.join(project, file)] : []));
  });
}

/** The files of this scope alone that hold rules: those in force, and the guides. */
export function ruleFiles(pantry: Pantry, project: string | null): string[] {
  const loaded = loadedIn(pantry, project, pantry.harnesses)
    // An import may also be data, such as `package.json`.
    .filter(({ file, importedBy }) => !importedBy || /\.(md|mdc|txt)$/i.test(file))
    .map(({ file }) => file);
  return unique([...loaded, ...guideFiles(pantry, project)]);
}

function rulesIn(file: string): Rule[] {
  const { body } = splitFrontMatter(disk.text(file) ?? '');
  return markdownLines(body.replace(/<!--[\s\S]*?-->/g, ''))
    .filter(({ place }) => place === 'body')
    .map(({ text }) => ({ file, text: text.replace(/^\s*([-*+]|\d+\.)\s+/, '').trim() }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'));
}

export function listRules(pantry: Pantry, project: string | null): Rule[] {
  return ruleFiles(pantry, project).flatMap(rulesIn);
}

/** The rules of this scope that one of these harnesses loads, or is told to read. */
export function rulesReadBy(pantry: Pantry, project: string | null, harnesses: readonly Harness[]): Rule[] {
  const book = new Rulebook(pantry, project);
  const loaded = loadedIn(pantry, project, harnesses).map(({ file }) => book.realPath(file));
  return ruleFiles(pantry, project)
    .filter((file) => loaded.includes(book.realPath(file)) || harnesses.some((one) => book.leadsTo(one, file)))
    .flatMap(rulesIn);
}
