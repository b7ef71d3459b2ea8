import { statIfExists } from '@/lib/base/files/text';
import { shellWord } from '@/lib/base/shell/quote';
import { installedEntry, launcherCommand, launcherFile } from '@/lib/core/pantry/launcher';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Task } from '../state/load';

/** The program by its full path: after `npx` or from a clone, it is not on the PATH. */
function programOf({ home, packageRoot }: Pantry): string {
  return statIfExists(launcherFile(home)) ? launcherCommand(home) : `node ${shellWord(installedEntry(packageRoot))}`;
}

/** What to paste into a new session, in any harness. */
export function resumePrompt(
  pantry: Pantry,
  { contract, session }: Task,
  { checkout, branch }: { checkout: string; branch: string | null },
): string {
  return [
    `Continue this task: ${contract.goal}`,
    `Work in ${checkout}${branch ? `, on the branch ${branch}` : ''}.`,
    `First run \`${programOf(pantry)} task resume --from ${shellWord(session)}\` there, adding \`--session ID\` if you were given an id.`,
    'It prints the finish line, what was tried and the next step. Where it names a mismatch, believe git over the notes.',
  ].join('\n');
}
