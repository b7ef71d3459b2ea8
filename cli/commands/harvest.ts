import type { Command } from 'commander';
import { harvest } from '@/harvest/harvest';
import { openPantry } from '@/harvest/open-pantry';
import { counted } from '@/lib/wording/counts';
import { type JsonOption, print, styled } from '../output';

export function define(command: Command): void {
  command.option('--json', 'print one JSON value').action(async (options: JsonOption) => {
    print(options, await harvest(openPantry()), ({ sessions, signals, proposals, problems }) => [
      `${counted(sessions, 'session')}, ${counted(signals, 'signal')}, ${counted(proposals, 'proposal')}.`,
      ...problems.map(({ path, reason }) => styled('yellow', `${path}: ${reason}`)),
    ]);
  });
}
