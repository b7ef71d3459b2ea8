// Tells the commands with which an agent finds its way from those that do something.
import { type Command, LEADING_KEYWORD, type Statement } from './parse';

const LOOKING_AROUND =
  /^(?:ls|ll|cat|pwd|head|tail|less|grep|rg|ag|find|fd|wc|which|type|tree|sed|awk|jq|sort|nl|stat|file|diff|test|env|printenv|date|ps|lsof|du|df|(?:git|gh \w+|docker|npm|pip) (?:status|diff|log|logs|show|blame|grep|ls|ls-files|list|view|ps|rev-parse)|git remote(?! (?:add|set-url|remove))|git branch(?: --show-current| -[arv]+)*$)(?: |$)| --(?:version|help)$/;
/** With these, a program that usually only reads does change files. */
const CHANGES_FILES = /^(?:find|fd) .*(?:-delete|-(?:exec|x) (?:rm|mv|chmod))\b|^sed (?:-\w+ )*-i/;
/** What a script is held together with. */
export const SCAFFOLDING =
  /^(?:cd|pushd|popd|echo|printf|sleep|true|set|clear|exit|for|case|read|break|continue|done|fi|esac|\}|\[\[?)(?:\s|$)/;
const WRAPPER = /^(?:\w+=|timeout$|\d+\w?$)/;

/** A command's words as typed, from its program on: no keywords, variables or time limit. */
export function fromProgram({ typed }: Command): string[] {
  const start = typed.findIndex((word) => !WRAPPER.test(word) && !LEADING_KEYWORD.test(word));
  return start < 0 ? [] : typed.slice(start);
}

function changesNothing(command: Command): boolean {
  if (command.subshell) return command.subshell.every((statement) => !workerOf(statement));
  const text = fromProgram(command)
    .join(' ')
    .replace(/^xargs (?:-\S+ )*| 2> ?\S+$/g, '');
  return text === '' || SCAFFOLDING.test(text) || (LOOKING_AROUND.test(text) && !CHANGES_FILES.test(text));
}

/**
 * The command that does a statement's work, or none if it only looks around. What follows a pipe only shapes the
 * output, unless it is `xargs` or is fed a here-document.
 */
export function workerOf({ commands }: Statement): Command | undefined {
  return commands.find((command, at) => {
    const before = commands[at - 1];
    const isFilter = before && isPiped(before) && before.input === '' && command.words[0] !== 'xargs';
    return !isFilter && !changesNothing(command);
  });
}

export function isPiped({ operator }: Command): boolean {
  return operator === '|' || operator === '|&';
}
