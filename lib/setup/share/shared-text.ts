import { readText } from '@/lib/base/files/text';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import type { Location } from '@/lib/core/projects/locate';
import { withRelativePaths } from '@/lib/core/projects/relative-text';
import { planMove } from '@/lib/core/record/move';
import { asideOf, type RecordFolders } from '@/lib/core/record/record';
import { textsIn } from '@/lib/signals/proposals/wording';
import { type Line, parseLines } from '../forget/edit-lines';
import type { RecordPlan } from './record-plan';

export interface SharedFile {
  file: string;
  /** Its lines of text. Ids, times and counts are left out. */
  lines: string[];
}

const TEXT_KEYS =
  /^(?:pattern|title|draft|reason|trigger|contract|results|hypothesis|next|tried|confirmed|guesses|evidence|findings)$/;
const SIGHTING = /^- \d{4}-\S+ \| /;

function textOfLog(lines: readonly Line[]): string[] {
  const texts = lines.flatMap((line) =>
    Object.entries(line).flatMap(([key, value]) => (TEXT_KEYS.test(key) ? textsIn(value) : [])),
  );
  return texts.flatMap((text) => text.split('\n'));
}

/** Of the front matter, only the lists hold what the body does not. */
function textOfPlan(text: string): string[] {
  const { yaml, body } = splitFrontMatter(text);
  return [...body.split('\n').filter((line) => !SIGHTING.test(line)), ...(yaml.match(/^ +- .*/gm) ?? [])];
}

function filesOf(record: RecordFolders): string[] {
  return planMove(record, asideOf(record)).map(({ from }) => from);
}

/** The text that git would see once `plan` is carried out. */
export function sharedText(plan: RecordPlan, location: Location): SharedFile[] {
  const masked = new Map(plan.masked.map(({ path, content }) => [path, content ?? '']));
  const leaving = new Set(plan.withdrawn.flatMap(({ lines }) => lines.map(({ id }) => id)));
  const textOf = (file: string) => {
    const text = masked.get(file) ?? readText(file) ?? '';
    return file.endsWith('.md') ? textOfPlan(text) : textOfLog(parseLines(text).filter(({ id }) => !leaving.has(id)));
  };
  const present = plan.opened.flatMap(filesOf).map((file) => ({ from: file, to: file }));
  const files = [
    ...[...present, ...plan.files].map(({ from, to }) => ({ file: to, lines: textOf(from) })),
    ...plan.lines.map(({ to, lines }) => ({ file: to, lines: textOfLog(lines) })),
  ];
  return files
    .map(({ file, lines }) => ({
      file,
      lines: lines.map((line) => withRelativePaths(line.trim(), location)).filter(Boolean),
    }))
    .filter(({ lines }) => lines.length > 0);
}
