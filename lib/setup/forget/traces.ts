// What other features keep about a session or a project, beside its ledgers and proposals.
import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { safeName } from '@/lib/base/files/names';
import { listFolder, statIfExists } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { projectHooksFolder } from '@/lib/core/projects/hook-folders';
import { locateProject, worktreesOf } from '@/lib/core/projects/locate';
import { pendingPacketFile } from '@/lib/signals/refined/log';
import { planFolders, sessionInName } from '@/lib/tasks/contract/plan-file';
import { stateFile } from '@/lib/tasks/gate/state';
import { manualSession } from '@/lib/tasks/state/sessions';
import { deleted, editLines, type FileChange, filesIn, type Line } from './edit-lines';
import type { Scope } from './scope';

const TIDY_LOGS = ['tidy.jsonl', 'tidy-approvals.jsonl'];

/** A judgement names only its firing, so the firings are found first. */
export function withoutFirings(file: string, isForgotten: (line: Line) => boolean): FileChange[] {
  const gone = new Set<unknown>();
  editLines(file, (line) => {
    if (line.id !== undefined && isForgotten(line)) gone.add(line.id);
    return line;
  });
  return gone.size === 0 ? [] : editLines(file, (line) => (gone.has(line.id) || gone.has(line.firing) ? null : line));
}

/** The owner's sessions in a project that have no transcript: those that only a hook saw, and the plain terminal. */
function unreadSessions(pantry: Pantry, project: string): string[] {
  const location = locateProject(project);
  const hooked = listFolder(path.dirname(stateFile({ pantry, project }, 'any'))).map((name) => path.parse(name).name);
  return [
    ...hooked,
    ...[project, ...worktreesOf(location)].map((checkout) => manualSession({ ...location, checkout })),
  ];
}

/** Task plans and their logs. A sandbox can force one into a checkout that never ran `init`. */
export function taskFiles(pantry: Pantry, { whole, sessions, projects }: Scope): FileChange[] {
  const names = new Set(
    [...sessions, ...[...whole].flatMap((project) => unreadSessions(pantry, project))].map(safeName),
  );
  const folders = [...projects].flatMap((each) => planFolders(pantry, locateProject(each)));
  return unique(folders)
    .flatMap((folder) => filesIn(folder, (name) => names.has(sessionInName(name) ?? '')))
    .map(deleted);
}

export function tracesInDataFolder(pantry: Pantry, scope: Scope, deletedProposals: ReadonlySet<string>): FileChange[] {
  const { home } = pantry;
  const statesIn = (project: string) => [...scope.sessions].map((id) => stateFile({ pantry, project }, id));
  const whole = [
    ...[...scope.projects].flatMap((one) => (scope.whole.has(one) ? projectHooksFolder(home, one) : statesIn(one))),
    // A journal holds the text that was applied, and is of no use without its proposal.
    ...[...deletedProposals].map((id) => path.join(home, 'applied', `${safeName(id)}.json`)),
    // The last headline shown may name either.
    path.join(home, 'pushed.json'),
    pendingPacketFile(pantry),
  ];
  const isKept = (line: Line) => !scope.whole.has(String(line.project));
  return [
    ...whole.filter((file) => statIfExists(file)).map(deleted),
    // A damaged index that was set aside cannot be edited, and still holds the text.
    ...filesIn(home, (name) => name.startsWith('index.db.corrupt-')).map(deleted),
    ...TIDY_LOGS.flatMap((name) => editLines(path.join(home, name), (line) => (isKept(line) ? line : null))),
  ];
}
