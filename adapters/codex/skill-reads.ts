// The model has no skill tool: it uses a skill by reading its file, often as one part of a longer line.
import { unique } from '@/lib/base/collections';
import { fromProgram, isPiped } from '@/lib/base/shell/looking-around';
import { type Command, parseShell } from '@/lib/base/shell/parse';
import { ran } from '@/lib/harness/happenings';
import type { Happening } from '@/lib/harness/store';

const READER = /^(?:cat|bat|sed|head|tail|nl|less|more|type|gc|Get-Content)$/i;
const SKILL_FILE = /([^/\\'"*?$]+)[/\\]+SKILL\.md['"]?$/;
const NOT_THERE = /SKILL\.md.*(?:No such file|does not exist)|cannot open.*SKILL\.md/i;

const skillsAt = (files: readonly string[]) => files.flatMap((file) => SKILL_FILE.exec(file)?.[1] ?? []);

/** The words are taken as typed, since a Windows path would lose its backslashes. */
function skillsReadBy(command: Command): string[] {
  const [program = '', ...args] = fromProgram(command);
  const writes = command.outputs.some((file) => !file.startsWith('/dev/')) || args.some((arg) => /^-i/.test(arg));
  return READER.test(program) && !writes ? skillsAt(args) : [];
}

/** A shell line as the skills that it read, and as a command if it did more. `listed` are the reads in its record. */
export function skillsAndCommand(
  line: string,
  { failed, output }: { failed: boolean | null; output: string },
  listed: readonly string[] = [],
): Happening[] {
  const command = ran(line, failed, output);
  if (!line.includes('SKILL.md')) return [command];
  const commands = parseShell(line).flatMap((statement) => statement.commands);
  const onlyReads = commands.every((one, at) => {
    const before = commands[at - 1];
    return skillsReadBy(one).length > 0 || (before !== undefined && isPiped(before));
  });
  // A line also fails for what it does after the read.
  if (failed && (onlyReads || NOT_THERE.test(output))) return [command];
  const names = unique([...skillsAt(listed), ...commands.flatMap(skillsReadBy)]);
  const skills = names.map((name): Happening => ({ type: 'skill', by: 'agent', name }));
  return onlyReads && skills.length > 0 ? skills : [...skills, command];
}
