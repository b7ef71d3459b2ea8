import type { Command } from 'commander';
import { harnesses } from '@/adapters';
import { openPantry } from '@/harvest/run/open-pantry';
import { messageOf } from '@/lib/base/errors';
import { counted } from '@/lib/base/wording/counts';
import { locateWorkplace } from '@/lib/core/projects/connection';
import type { Location } from '@/lib/core/projects/locate';
import { capabilityTable } from '@/lib/setup/doctor/capabilities';
import { examine } from '@/lib/setup/doctor/examine';
import type { Finding } from '@/lib/setup/doctor/finding';
import { type JsonOption, print, printable, styled } from '../output';
import { padderFor, table } from '../table';

const COLOURS = { ok: 'green', note: 'cyan', pending: 'yellow', fault: 'red' } as const;

async function findingsAt(location: Location): Promise<Finding[]> {
  try {
    return await examine(openPantry(), location);
  } catch (error) {
    const fix = 'Mend that, and run doctor again. Until then the gate may refuse edits.';
    return [{ harness: null, subject: 'settings', status: 'fault', detail: messageOf(error), fix }];
  }
}

function describe(findings: Finding[]): string[] {
  const pad = padderFor(findings.map(({ subject }) => subject));
  return findings.flatMap(({ harness, subject, status, detail, fix }, index) => {
    const heading = harnesses.find(({ id }) => id === harness)?.name ?? 'Project';
    return [
      ...(findings[index - 1]?.harness === harness ? [] : [styled('bold', heading)]),
      `  ${styled(COLOURS[status], status.padEnd(7))}  ${pad(subject)}  ${printable(detail)}`,
      ...(fix === undefined ? [] : [`${pad('') + ' '.repeat(13)}Fix: ${printable(fix)}`]),
    ];
  });
}

export function define(command: Command): void {
  command.option('--json', 'print one JSON value').action(async (options: JsonOption) => {
    const location = locateWorkplace(process.cwd());
    const findings = await findingsAt(location);
    const capabilities = await capabilityTable(harnesses);
    const count = (status: Finding['status']) => findings.filter((finding) => finding.status === status).length;
    print(options, { project: location.project, ok: count('fault') === 0, findings, capabilities }, () => [
      ...table(capabilities.header, capabilities.rows),
      ...capabilities.notes.map((note) => styled('dim', note)),
      '',
      ...describe(findings),
      '',
      `${counted(count('fault'), 'fault')}, ${counted(count('pending'), 'pending step')}.`,
    ]);
    if (count('fault') > 0) process.exitCode = 1;
  });
}
