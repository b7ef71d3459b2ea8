import type { Command } from 'commander';
import { type HarvestReport, harvest } from '@/harvest/run/harvest';
import { openPantry } from '@/harvest/run/open-pantry';
import { counted } from '@/lib/base/wording/counts';
import { listRoots, type Root } from '@/lib/history/sources/roots';
import { withProgressBar } from '../harvest/progress-bar';
import { type JsonOption, print, styled } from '../output';
import { table } from '../table';

const SHOWN_PROBLEMS = 20;

function describe({ sessions, signals, proposals, problems, total }: HarvestReport, roots: Root[]): string[] {
  const news = `Read ${counted(sessions, 'session')}: ${counted(signals, 'new signal')}, ${counted(proposals, 'new proposal')}.`;
  const totals = [
    `${counted(total.sessions, 'session')} of yours`,
    counted(total.signals, 'signal'),
    counted(total.proposals, 'proposal'),
  ];
  const nothing = total.sessions === 0 ? 'No transcripts were found.' : 'Nothing new.';
  const lines = [sessions + signals + proposals === 0 ? nothing : news, styled('dim', `In all: ${totals.join(', ')}.`)];
  if (proposals > 0) lines.push(styled('dim', '"pantry-signals proposals" lists them.'));
  if (total.sessions === 0) {
    const places = roots.map(({ harness, path }) => [harness.name, path]);
    lines.push('', ...table(['Harness', 'Looked in'], places), '', 'To see it at work: pantry-signals serve --demo');
  }
  if (problems.length === 0) return lines;
  const listed = problems.slice(0, SHOWN_PROBLEMS).map(({ path, reason }) => styled('yellow', `  ${path}: ${reason}`));
  const more = problems.length > SHOWN_PROBLEMS ? ['  --json lists the rest.'] : [];
  return [...lines, '', `${counted(problems.length, 'problem')}:`, ...listed, ...more];
}

export function define(command: Command): void {
  command.option('--json', 'print one JSON value').action(async (options: JsonOption) => {
    const pantry = openPantry();
    const report = await withProgressBar((onProgress) => harvest(pantry, onProgress));
    const roots = await listRoots(pantry);
    print(options, report, () => describe(report, roots));
  });
}
