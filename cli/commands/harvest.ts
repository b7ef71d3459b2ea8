import type { Command } from 'commander';
import { type HarvestReport, harvest } from '@/harvest/run/harvest';
import { openHarvestPantry } from '@/harvest/run/harvest-pantry';
import { counted } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { listRoots } from '@/lib/history/sources/roots';
import { withProgressBar } from '../harvest/progress-bar';
import { type JsonOption, print, styled } from '../output';

const SHOWN_PROBLEMS = 20;

async function placesLookedIn(pantry: Pantry): Promise<string[]> {
  const { table } = await import('../table');
  const places = (await listRoots(pantry)).map(({ harness, path }) => [harness.name, path]);
  return table(['Harness', 'Looked in'], places);
}

function describe({ sessions, signals, proposals, problems, total }: HarvestReport, places: string[]): string[] {
  const news = `Read ${counted(sessions, 'session')}: ${counted(signals, 'new signal')}, ${counted(proposals, 'new proposal')}.`;
  const totals = [
    `${counted(total.sessions, 'session')} of yours`,
    counted(total.signals, 'signal'),
    counted(total.proposals, 'proposal'),
  ];
  const nothing = total.sessions === 0 ? 'No transcripts were found.' : 'Nothing new.';
  const lines = [sessions + signals + proposals === 0 ? nothing : news, styled('dim', `In all: ${totals.join(', ')}.`)];
  if (proposals > 0) lines.push(styled('dim', '"pantry-signals proposals" lists them.'));
  if (total.sessions === 0) lines.push('', ...places, '', 'To see it at work: pantry-signals serve --demo');
  if (problems.length === 0) return lines;
  const listed = problems.slice(0, SHOWN_PROBLEMS).map(({ path, reason }) => styled('yellow', `  ${path}: ${reason}`));
  const more = problems.length > SHOWN_PROBLEMS ? ['  --json lists the rest.'] : [];
  return [...lines, '', `${counted(problems.length, 'problem')}:`, ...listed, ...more];
}

export function define(command: Command): void {
  command.option('--json', 'print one JSON value').action(async (options: JsonOption) => {
    const pantry = openHarvestPantry();
    const report = await withProgressBar((onProgress) => harvest(pantry, { onProgress }));
    const places = report.total.sessions === 0 ? await placesLookedIn(pantry) : [];
    print(options, report, () => describe(report, places));
  });
}
