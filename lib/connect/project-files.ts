// What `init` puts in the project itself, whatever the harness.
import path from 'node:path';
import { isInside } from '../files/names';
import { readText, statIfExists } from '../files/text';
import type { Registration } from '../harness/connector';
import type { Harness } from '../harness/harness';
import type { RecordFolders } from '../record/record';
import { originOf } from '../skills/generated';
import { OPERATING_CARD } from '../tasks/card';
import { TIDY_SKILL, TIDY_SKILL_NAME } from '../tidy/skill';
import { markedBlock } from './entries';

export type ProjectFile = Omit<Registration, 'userWide'>;

const UNION_RULE = '*.jsonl merge=union';

/** A `tidy` skill that the owner wrote or edited is theirs, and stays as it is. */
export function tidySkill(project: string, { projectPlaces }: Harness): ProjectFile[] {
  const files = projectPlaces.skills.map((folder) => path.join(project, folder, TIDY_SKILL_NAME, 'SKILL.md'));
  const file = files.find((candidate) => statIfExists(candidate)) ?? files[0];
  if (file === undefined) return [];
  const isOurs = (text: string) => originOf(text) === 'generated';
  return [
    {
      file,
      holds: 'tidy skill',
      add: (text) => (text === '' || isOurs(text) ? TIDY_SKILL : text),
      remove: (text) => (isOurs(text) ? '' : text),
    },
  ];
}

export function isGenerated({ file, add }: ProjectFile): boolean {
  return add(readText(file) ?? '') === TIDY_SKILL;
}

const card = markedBlock('<!-- pantry-signals: operating card -->', OPERATING_CARD, '<!-- /pantry-signals -->');

/** The card in each rules file that the harness reads, the one to add it to first. */
export function operatingCards(project: string, { projectPlaces }: Harness): ProjectFile[] {
  const files = projectPlaces.rules.map((file) => path.join(project, file));
  const existing = files.filter((file) => statIfExists(file));
  return (existing.length > 0 ? existing : files).map((file) => ({ file, holds: 'operating card', ...card }));
}

export function hasCard({ file }: ProjectFile): boolean {
  const text = readText(file) ?? '';
  return card.remove(text) !== text;
}

/** It is part of the record, so it stays after `uninstall`. */
export function unionMerge({ signals }: RecordFolders): ProjectFile {
  return {
    file: path.join(signals, '.gitattributes'),
    holds: 'logs merge as a union',
    add: (text) => (text.includes(UNION_RULE) ? text : `${text.replace(/[^\n]$/, '$&\n')}${UNION_RULE}\n`),
    remove: (text) => text,
  };
}

function ignorePattern(project: string, file: string): string {
  const relative = path.relative(project, file).split(path.sep).join('/');
  return relative === '' ? '' : `/${relative.replace(/[\\*?[\]]/g, '\\$&')}`;
}

/** `.git/info/exclude` ignores files on this machine alone, and is itself never committed. */
function excluded(gitDir: string, what: string, patterns: string[]): ProjectFile {
  const block = markedBlock(`# >>> pantry-signals: ${what}`, patterns.join('\n'), `# <<< pantry-signals: ${what}`);
  const add = patterns.length > 0 ? block.add : block.remove;
  return { file: path.join(gitDir, 'info', 'exclude'), holds: 'kept out of git', ...block, add };
}

export function excludedFiles(gitDir: string, project: string, files: readonly string[]): ProjectFile {
  const inProject = [...new Set(files)].filter((file) => isInside(project, file));
  return excluded(
    gitDir,
    'this machine',
    inProject.map((file) => ignorePattern(project, file)),
  );
}

/** By name, since the project may keep real work in the same folders. */
export function excludedRecord(gitDir: string, project: string, record: RecordFolders): ProjectFile {
  const [signals, plans] = [ignorePattern(project, record.signals), ignorePattern(project, record.plans)];
  return excluded(gitDir, 'private record', [
    ...['????-??-??-*.jsonl', 'outcomes.jsonl', 'firings.jsonl', '.gitattributes'].map((name) => `${signals}/${name}`),
    ...['chat-????-??-??-*', `proposed/*-${'[0-9a-f]'.repeat(8)}.md`].map((name) => `${plans}/${name}`),
  ]);
}
