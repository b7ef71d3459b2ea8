import type { Command } from 'commander';
import { PantryError } from '@/lib/base/errors';
import { isMarked } from '@/lib/core/config/config';
import { profileRows } from '@/lib/profile/describe';
import { readProfile } from '@/lib/profile/profile';
import { type JsonOption, print, warnOf } from '../output';
import { table } from '../table';
import { workplace } from '../task/verb';

export function define(command: Command): void {
  command.option('--json', 'print one JSON value').action(async (options: JsonOption) => {
    const { pantry, location } = workplace();
    if (isMarked(pantry, location.project, 'excluded'))
      throw new PantryError('refused', 'This project is excluded, so it has no profile.');
    const profile = await readProfile(pantry, location);
    warnOf(profile.problems);
    print(options, profile, () => table(['Fact', 'Value', 'Source'], profileRows(profile)));
  });
}
