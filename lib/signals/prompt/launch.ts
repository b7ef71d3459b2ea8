import { PantryError } from '@/lib/base/errors';
import { quoteForPowerShell, quoteForSh } from '@/lib/base/shell/quote';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { inLatestClone } from '../proposals/in-clone';
import type { Proposal } from '../proposals/proposal';
import { promptFor } from './prompt';

/** A command that starts the harness in the proposal's project, with its prompt. On Windows it is for PowerShell. */
export function launchCommand(
  pantry: Pantry,
  proposal: Proposal,
  harnessId: string,
  platform = process.platform,
): string {
  const harness = pantry.harnesses.find(({ id }) => id === harnessId);
  if (!harness)
    throw new PantryError(
      'usage',
      `There is no harness "${harnessId}". They are ${pantry.harnesses.map(({ id }) => id).join(', ')}.`,
    );
  const words = harness.launch(promptFor(pantry, proposal).trimEnd());
  const folder = inLatestClone(pantry, proposal).project ?? pantry.userHome;
  if (platform !== 'win32') return `cd ${quoteForSh(folder)} && ${words.map(quoteForSh).join(' ')}`;
  return `Set-Location -ErrorAction Stop -LiteralPath ${quoteForPowerShell(folder)}; ${words.map(quoteForPowerShell).join(' ')}`;
}
