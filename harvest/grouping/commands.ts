import path from 'node:path';
import { remembering } from '@/lib/base/remember';

/** The agent runs these whatever it was asked, so they say nothing about the request and belong in no skill. */
const LOOKING_AROUND =
  /^(?:cd|ls|ll|cat|pwd|echo|head|tail|less|grep|rg|ag|find|fd|wc|which|type|tree|sed|awk|jq|sort|stat|file|diff|sleep|true|test|mkdir|touch|export|env|printf|date|ps|du|df|git (?:status|diff|log|show|blame|grep|ls-files|rev-parse|remote|branch$)|gh \w+ (?:view|list|diff|status))(?![\w-])/;
/** Checks and saving follow all kinds of work. They are steps of a skill, but do not tell two requests apart. */
const ROUTINE_WORK =
  /^git (?:add|commit|push)|\b(?:test|tests|pytest|vitest|jest|lint|eslint|tsc|typecheck|check|build|fmt|format|install)\b/;
/** With these, a program that usually only reads does change files. */
const CHANGES_FILES =
  /^(?:find|fd) .*(?:-delete|-(?:exec|x) (?:rm|mv|chmod))\b|^sed (?:-\w+ )*-i|\| *xargs (?:-\S+ )*rm\b/;
const MAX_WORDS = 4;
const LINES_REMEMBERED = 2000;

/** The simple commands of a shell line, without redirections and what their output is piped to. */
function simpleCommands(line: string): string[] {
  const [first = ''] = line.replace(/"\$\(cat <<[\s\S]*/, '"<message>"').split('\n');
  const parts = first.match(/(?:"[^"]*"|'[^']*'|[^&;|]|(?<=>)&|\|(?!\|)[^&;]*)+/g) ?? [];
  return parts
    .map((part) => part.replace(/\s+(?:2>&1|2>\/dev\/null|\|\s*(?:head|tail|grep|cat|tee)\b).*$/, '').trim())
    .filter(Boolean);
}

function doesWork(command: string): boolean {
  return !LOOKING_AROUND.test(command) || CHANGES_FILES.test(command);
}

export interface Run {
  command: string;
  /** Where a `cd` had led, or empty. */
  folder: string;
}

/** The commands in a turn's shell lines that do some work. A line that only changes folder holds for those after it. */
export function runsIn(lines: readonly string[]): Run[] {
  let lasting = '';
  return lines.flatMap((line) => {
    let folder = lasting;
    const commands = simpleCommands(line);
    const runs = commands.flatMap((command) => {
      const target = /^(?:cd|pushd)\s+(.+)/.exec(command)?.[1];
      if (!target) return doesWork(command) ? { command, folder } : [];
      folder = !folder || /^["']?[/~$]|^["']?\w:/.test(target) ? target : path.posix.join(folder, target);
      return [];
    });
    if (commands.length === 1) lasting = folder;
    return runs;
  });
}

/** A command without its flags and the arguments that vary: `gh pr create`, `./scripts/deploy.sh staging`. */
export function commandKey(command: string): string {
  const [program = '', ...rest] = command.replace(/^(?:\w+=\S*\s+)+/, '').split(/\s+/);
  const end = rest.findIndex((word) => !/^(?:[a-z][a-z:_-]*|[\w./-]+\.(?:sh|py|mjs))$/.test(word));
  return [program, ...(end < 0 ? rest : rest.slice(0, end))].slice(0, MAX_WORDS).join(' ');
}

/** The keys of the commands in a shell line that are particular to a request. */
export const tellingKeys = remembering((line): readonly string[] => {
  if (!doesWork(line) && !/[&;]/.test(line)) return [];
  return simpleCommands(line)
    .filter(doesWork)
    .map(commandKey)
    .filter((key) => !ROUTINE_WORK.test(key));
}, LINES_REMEMBERED);
