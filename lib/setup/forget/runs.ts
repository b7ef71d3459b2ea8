// An agent was shown its proposal's quotes, and may have repeated them. Commits are the repository's, and stay.
import path from 'node:path';
import { mapTexts } from '@/lib/base/files/map-texts';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { runWorktreesFolder } from '@/lib/core/record/runs';
import { roleLogFile } from '@/lib/runs/roles/log';
import { mapWords, type Run } from '@/lib/runs/state/run';
import { loadRuns, runFile } from '@/lib/runs/state/store';
import { deleted, editLines, type FileChange } from './edit-lines';
import type { ProposalChange } from './proposals';
import type { Scope } from './scope';

/** It can still be landed: its contract quotes nobody, and its receipts and the number of its blockers stay. */
function withoutWords(run: Run): Run {
  const blank = mapWords(run, (text) => text && '[forgotten]');
  const attempts = blank.attempts.map((attempt, place) => ({
    ...attempt,
    lessons: [],
    results: run.attempts[place]?.results?.map((result) => ({ ...result, tail: '' })) ?? null,
  }));
  return { ...blank, contract: run.contract, attempts };
}

/** A role that was shown a run's words may have repeated them, also in later turns, which are told its earlier moves. */
function roleTurnsAbout(pantry: Pantry, project: string, runs: readonly Run[]): FileChange[] {
  const ids = runs.flatMap(({ id, item }) => [JSON.stringify(id), JSON.stringify(item)]);
  const blanked = (text: string, key: string) => (/^(?:text|goal|reason|refusal)$/.test(key) ? '[forgotten]' : text);
  const knowing = new Set<unknown>();
  return editLines(roleLogFile(pantry, project), (line) => {
    if (runs.some(({ id }) => [line.shown].flat().includes(id))) knowing.add(line.role);
    const written = JSON.stringify(line);
    return knowing.has(line.role) || ids.some((id) => written.includes(id)) ? mapTexts(line, blanked) : line;
  });
}

export function runFiles(
  pantry: Pantry,
  { projects, whole }: Scope,
  proposals: readonly ProposalChange[],
): FileChange[] {
  const inRun = (run: Run): FileChange[] => {
    const change = proposals.find(({ before }) => before.id === run.proposal);
    if (!change) return [];
    const file = runFile(pantry, run, 'run.json');
    // One that is running would write its words back, and stops when its folder goes.
    if (!change.after || run.status === 'running') return [deleted(path.dirname(file))];
    const content = JSON.stringify({ v: FORMAT_VERSION, ...withoutWords(run) });
    return [{ path: file, content }, deleted(runFile(pantry, run, 'output.jsonl'))];
  };
  const inProject = (project: string): FileChange[] => {
    const runs = loadRuns(pantry, project, []).filter((run) =>
      proposals.some(({ before }) => before.id === run.proposal),
    );
    return [...runs.flatMap(inRun), ...roleTurnsAbout(pantry, project, runs)];
  };
  return [...projects]
    .flatMap((project) => (whole.has(project) ? deleted(runWorktreesFolder(pantry, project)) : inProject(project)))
    .filter((change) => statIfExists(change.path));
}
