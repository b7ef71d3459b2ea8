import { readExact } from '@/lib/base/files/edits';
import { writeFile } from '@/lib/base/files/write';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Location } from '@/lib/core/projects/locate';
import { withRelativePaths } from '@/lib/core/projects/relative-text';
import { moveRecord, planMove, type RecordMove } from '@/lib/core/record/move';
import { homeRecord, type RecordFolders } from '@/lib/core/record/record';

/** Moves the project's record from the data folder into `record`. The user scope's record is another, and stays. */
export function moveRecordIn(pantry: Pantry, location: Location, record: RecordFolders): RecordMove[] {
  const home = homeRecord(pantry, location.project);
  for (const { from } of planMove(home, record)) {
    const text = readExact(from) ?? '';
    const portable = withRelativePaths(text, location);
    if (portable !== text) writeFile(from, portable);
  }
  return moveRecord(home, record);
}
