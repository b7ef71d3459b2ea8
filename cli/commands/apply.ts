import fs from 'node:fs';
import { type Command, Option } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { applyProposal } from '@/lib/apply/apply';
import { linkChange } from '@/lib/apply/link';
import { type Preview, previewApply } from '@/lib/apply/preview';
import { undoApply } from '@/lib/apply/undo';
import { counted } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { confirm } from '../confirm';
import { colouredDiff, type JsonOption, print, printable } from '../output';

interface Options extends JsonOption {
  yes?: boolean;
  undo?: boolean;
  link?: string | true;
}

function describePreview({ files, alwaysLoaded: { lines, bytes, totalLines }, notes }: Preview): string {
  const total = totalLines > 0 ? `, making ${counted(totalLines, 'line')}` : '';
  const size = lines > 0 ? `${counted(lines, 'line')} (${counted(bytes, 'byte')})` : counted(bytes, 'byte');
  const cost = bytes > 0 ? `Adds ${size} of always-loaded text${total}.` : 'Adds no always-loaded text.';
  return [...files.map(({ diff }) => colouredDiff(diff)), cost, ...notes.map(printable)].join('\n');
}

async function apply(pantry: Pantry, id: string, options: Options): Promise<void> {
  const preview = previewApply(pantry, id);
  if (!options.json) console.log(describePreview(preview));
  const applied = await confirm(`Write ${counted(preview.files.length, 'file')}?`, options);
  if (applied) applyProposal(pantry, preview);
  print(options, { ...preview, applied }, () =>
    applied
      ? `Applied and accepted. To take it back: pantry-signals apply ${preview.id} --undo`
      : 'Nothing was written. Add --yes to write it.',
  );
}

export function define(command: Command): void {
  command
    .argument('<id>', "the proposal's id")
    .option('--yes', 'write it without asking')
    .option('--undo', 'put back exactly what was there before')
    .addOption(
      new Option('--link [skill]', 'write nothing: say that you made the change, or this skill, yourself').conflicts(
        'undo',
      ),
    )
    .option('--json', 'print one JSON value')
    .action(async (id: string, options: Options) => {
      const pantry = openPantry();
      if (options.undo) {
        const { proposal, files } = undoApply(pantry, id);
        print(options, { id: proposal.id, status: proposal.status, files }, () => [
          ...files.map((file) => printable(`${fs.existsSync(file) ? 'Put back' : 'Removed'} ${file}`)),
          `${proposal.id} is ${proposal.status}.`,
        ]);
      } else if (options.link) {
        const { status, linkedSkill } = linkChange(pantry, id, options.link === true ? undefined : options.link);
        print(options, { id, status, linkedSkill }, () => 'Linked. "pantry-signals proposals --all" shows its effect.');
      } else await apply(pantry, id, options);
    });
}
