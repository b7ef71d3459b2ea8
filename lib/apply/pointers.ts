// No harness loads a guide such as `VOICE.md` by itself, so its first rule also puts a pointer in the rules files.
import type { FileEdit } from '@/lib/base/files/edits';
import { codeSpan } from '@/lib/base/files/markdown';
import { readExact, withLineEndsOf } from '@/lib/base/files/text';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { rulesInForce } from '@/lib/core/rules/in-force';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { guideOf, portablePath } from '@/lib/signals/proposals/targets';
import { writeTarget } from './guard';
import { withoutLines } from './text-edits';

const WHEN_TO_READ = {
  rules: 'Before you start work',
  voice: 'Before you write text for people to read',
  figures: 'Before you make a chart, table or diagram',
};

export interface Content {
  file: string;
  content: string | null;
}

export function pointerTo(pantry: Pantry, { project }: Proposal, change: ChangeOf<'rule'>, guide: string): string {
  return `- ${WHEN_TO_READ[change.file]}, read ${codeSpan(portablePath(pantry, project, guide))} and follow it.\n`;
}

/** An undo's contents, mended so that the pointer stays while later rules need it, and goes with the last of them. */
export function withPointerInStep(
  pantry: Pantry,
  proposal: Proposal,
  edits: readonly FileEdit[],
  contents: Content[],
): Content[] {
  const { change, project } = proposal;
  const guide = guideOf(pantry, proposal);
  const edit = guide && edits.find(({ file }) => file === writeTarget(guide));
  if (!edit || change.type !== 'rule') return contents;
  const pointer = pointerTo(pantry, proposal, change, guide);
  const left = contents.find(({ file }) => file === edit.file)?.content;
  if (left === edit.before) return contents;
  if (left !== null) {
    const pointing = edits.filter(({ after }) => after?.includes(pointer.slice(1).trim())).map(({ file }) => file);
    return contents.filter(({ file }) => !pointing.includes(file));
  }
  const leftOver = rulesInForce(pantry, project).flatMap(({ file, userWide }) => {
    const real = writeTarget(file);
    if (userWide || contents.some((one) => one.file === real)) return [];
    const text = readExact(real) ?? '';
    const content = withoutLines(text, withLineEndsOf(text, pointer));
    return content === undefined ? [] : [{ file: real, content }];
  });
  return [...contents, ...leftOver];
}
