// What `init` puts in the project itself, whatever the harness.

import path from 'node:path';
import { isInside } from '@/lib/base/files/names';
import { readText, statIfExists } from '@/lib/base/files/text';
import { ignorePattern } from '@/lib/core/record/file-names';
import { asideOf, type RecordFolders } from '@/lib/core/record/record';
import { originOf } from '@/lib/core/skills/generated';
import type { Registration } from '@/lib/harness/connector';
import type { Harness } from '@/lib/harness/harness';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import { TIDY_SKILL, TIDY_SKILL_NAME } from '@/lib/tidy/skill';
import { markedBlock } from './entries';

export type ProjectFile = Omit<Registration, 'userWide'>;

/** The record's logs go by name, since the project may keep real work in the same folders. */
const SIGNAL_LOGS = ['????-??-??-*.jsonl', OUTCOME_LOG, 'firings.jsonl'];
const PROPOSAL_STEM = `proposed/*-${'[0-9a-f]'.repeat(8)}`;
const PLAN_FILES = ['chat-*.jsonl', 'chat-????-??-??-*.md', `${PROPOSAL_STEM}.md`];
const ATTRIBUTES = '.gitattributes';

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

function unionMerge(folder: string, logs: string[]): ProjectFile {
  return {
    file: path.join(folder, ATTRIBUTES),
    holds: 'branches merge as a union',
    add(text) {
      const present = text.split('\n');
      const missing = logs.map((name) => `${name} merge=union`).filter((rule) => !present.includes(rule));
      return missing.length === 0 ? text : `${text.replace(/[^\n]$/, '$&\n')}${missing.join('\n')}\n`;
    },
    remove: (text) => text,
  };
}

/** They are part of the record, so they stay after `uninstall`. */
export function mergeRules({ signals, plans }: RecordFolders): ProjectFile[] {
  return [unionMerge(signals, SIGNAL_LOGS), unionMerge(plans, PLAN_FILES)];
}

function ignoreBlock(what: string, patterns: string[]) {
  return markedBlock(`# >>> pantry-signals: ${what}`, patterns.join('\n'), `# <<< pantry-signals: ${what}`);
}

/** `.git/info/exclude` ignores files on this machine alone, and is itself never committed. */
function excluded(gitDir: string, what: string, patterns: string[]): ProjectFile {
  const block = ignoreBlock(what, patterns);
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

/** The record's files in each of its two folders. A closing `*` takes in what a killed write leaves beside one. */
function ignoredNames({ signals, plans }: RecordFolders): [folder: string, names: string[]][] {
  return [
    [signals, [...SIGNAL_LOGS, ATTRIBUTES].map((name) => `${name}*`)],
    [plans, ['chat-????-??-??-*', `${PROPOSAL_STEM}.*`, `${ATTRIBUTES}*`]],
  ];
}

export function excludedRecord(gitDir: string, project: string, usual: RecordFolders): ProjectFile {
  const patterns = [usual, asideOf(usual)]
    .flatMap(ignoredNames)
    .flatMap(([folder, names]) => names.map((name) => `${ignorePattern(project, folder)}/${name}`));
  return excluded(gitDir, 'private record', patterns);
}

/** For a folder that is no repository yet, and may become one. */
export function ignoredRecord(usual: RecordFolders): ProjectFile[] {
  return ignoredNames(usual).map(([folder, names]) => ({
    file: path.join(folder, '.gitignore'),
    holds: 'kept out of git',
    ...ignoreBlock(
      'private record',
      names.map((name) => `/${name}`),
    ),
  }));
}
