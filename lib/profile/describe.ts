import { groupBy } from '@/lib/base/collections';
import { counted } from '@/lib/base/wording/counts';
import type { CommandFact, Profile } from './profile';
import { PURPOSES } from './tools';

export function sourcesOf({ files, sessions }: CommandFact): string {
  return [...files, ...(sessions.length > 0 ? [`succeeded in ${counted(sessions.length, 'session')}`] : [])].join(', ');
}

/** Each fact as its name, its value and its sources. */
export function profileRows({ stack, commands }: Profile): [name: string, value: string, sources: string][] {
  const rows = (name: string, facts: string[][]) =>
    (facts.length > 0 ? facts : [[]]).map(([value = 'unknown', sources = '']): [string, string, string] => [
      name,
      value,
      sources,
    ]);
  const byFile = [...groupBy(stack, ({ file }) => file)];
  return [
    ...rows(
      'stack',
      byFile.map(([file, facts]) => [facts.map(({ name }) => name).join(', '), file]),
    ),
    ...PURPOSES.flatMap((purpose) =>
      rows(
        purpose,
        commands[purpose].map((fact) => [fact.command, sourcesOf(fact)]),
      ),
    ),
  ];
}

/** For a prompt. It has no counts, so another session does not make it a new prompt. */
export function profileLines(profile: Profile): string[] {
  return profileRows(profile).map(([name, value]) => `${name}: ${value}`);
}
