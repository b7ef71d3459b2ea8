// Takes words out of the logs that only the data folder has.
import path from 'node:path';
import { mapTexts } from '@/lib/base/files/map-texts';
import { isRecord } from '@/lib/base/files/schema';
import { readText } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { NOTICES_FILE } from '@/lib/core/pantry/notices';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { BEAT_LOG } from '@/lib/core/record/runs';
import { errorLog } from '@/lib/hooks/activity';
import { withheldFile } from '@/lib/signals/ledger/withheld';
import { refinedFile } from '@/lib/signals/refined/log';
import { TIDY_LOG } from '@/lib/tidy/history';
import { applyChange, editLines, type Line } from '../forget/edit-lines';

const FIXED_IN_WITHHELD = /^(?:id|session|project|proposal|type|file|what|path)$/;
const FIXED_IN_REFINED = /^(?:type|pattern|kind|harness|sessions?|signal|proposal|project|file|path|step|answeredAt)$/;

export function scrubHomeLogs(pantry: Pantry, redact: (text: string) => string): void {
  const scrub = (file: string, isSaid: (key: string, line: Line) => boolean) =>
    editLines(file, (line) => mapTexts(line, (text, key) => (isSaid(key, line) ? redact(text) : text))).forEach(
      applyChange,
    );
  const inHome = (name: string) => path.join(pantry.home, name);

  scrub(withheldFile(pantry), (key) => !FIXED_IN_WITHHELD.test(key));
  scrub(refinedFile(pantry), (key) => !FIXED_IN_REFINED.test(key));
  // A restore needs its branch's name, and a checksum its file's.
  scrub(inHome(TIDY_LOG), (key, { fix }) =>
    key === 'name' ? isRecord(fix) && !fix.checksum : /^(?:detail|reason|stopped)$/.test(key),
  );
  for (const file of [inHome(NOTICES_FILE), errorLog(pantry.home), `${errorLog(pantry.home)}.old`])
    scrub(file, (key) => key === 'text' || key === 'message');
  const beat = readText(inHome(BEAT_LOG));
  if (beat) writeFile(inHome(BEAT_LOG), redact(beat));
}
