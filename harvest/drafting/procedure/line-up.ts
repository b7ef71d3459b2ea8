// Lines up the runs of one command: what is constant stays, and only what varies becomes a named argument.
import { isHazardous } from '@/lib/base/shell/hazards';
import type { Run } from '@/lib/base/shell/runs';
import { commonest, NEARLY_ALL, slotFor, UNKNOWN } from './slots';

const USUALLY = 0.6;
const MAX_LENGTH = 400;
const CONVENTIONAL = /(?:["']|\n\s*)(?:feat|fix|docs|chore|refactor|test|ci|build|perf|style)(?:\([^)\n]+\))?!?: /;
/** A program written on the spot. Without its text, nothing is left to tell. */
const INLINE_SCRIPT =
  /\b(?:python[\d.]*|node|bash|sh|zsh|ruby|perl|bun|tsx)(?: -\w+)*(?: -[cep]?| <<|$)(?: |$|['"\w]*\n)/;
const SHAPES_OUTPUT = /^(?:--jq|-q|--template|--json|--limit)$/;
const KEEPS_A_LOG = /^[12&]?>(?:&\d|>?"?\/(?:dev|tmp|private|var)\/)/;
/** To these, a second path is a destination, and not one more of a list. */
const MOVES = /^(?:cp|mv|ln|scp|rsync|diff)$/;
const OPERATOR = /^(?:\|&?|[12&]?>>?|<)$/;
const NO_ROUTE = /^(?:gh api|curl|wget)\b[^/]*"?<\w+>[^/]*$/;
const MAX_SLOTS = 2;
const LOOP_ITEMS = /^(for \w+ in )[^;\n]+/;

const isFlag = (word = '') => /^-[-\w]/.test(word) && !/\s/.test(word);
const isUsual = (count: number, all: number, share = USUALLY) => count >= Math.max(2, all * share);

/** Up to the pipe from which the rest only shapes the output. */
function working({ words }: Run): string[] {
  const pipe = words.indexOf('|');
  const kept = pipe < 0 || words.includes('xargs') ? words : words.slice(0, pipe);
  const logged = kept.findIndex((word, at) => KEEPS_A_LOG.test(word.endsWith('>') ? word + kept[at + 1] : word));
  return logged < 0 ? kept : kept.slice(0, logged);
}

/** The run whose words most of the others have, and of equals the latest. */
function typicalOf(runs: readonly string[][], usesOf: (word: string) => number): string[] {
  const score = (words: string[]) =>
    words.reduce((sum, word) => sum + (isUsual(usesOf(word), runs.length) ? 1 : isFlag(word) ? -0.5 : -0.01), 0);
  return runs.reduce((best, words) => (score(words) >= score(best) ? words : best));
}

/** `key` names the command. What stands before its last word makes it that command, and is never left out. */
function generalised(runs: readonly string[][], key: string): string[] {
  const usesOf = (word: string) => runs.filter((words) => words.includes(word)).length;
  const isConstant = (word: string) =>
    !UNKNOWN.test(word) &&
    (isFlag(word) ? isUsual(usesOf(word), runs.length) : isUsual(usesOf(word), runs.length, NEARLY_ALL));
  // Two spellings of one flag, as in `-o json` and `--output json`.
  const isFlagsValue = (word: string) =>
    !isFlag(word) &&
    isConstant(word) &&
    runs.every((words) => !words.includes(word) || isFlag(words[words.indexOf(word) - 1]));
  const typical = typicalOf(runs, usesOf);
  const after = (words: string[], flag: string) => words.filter((word, at) => words[at - 1] === flag && !isFlag(word));
  const loose = (words: string[]) =>
    words.filter((word, at) => at > 0 && !isFlag(word) && !isConstant(word) && !isFlag(words[at - 1]));

  const named = typical.indexOf(key.split(' ').at(-1) ?? '');
  const result: string[] = [];
  for (const [at, word] of typical.entries()) {
    const previous = typical[at - 1] ?? '';
    if (OPERATOR.test(word) && !isConstant(word)) break;
    if (at < named && /^[a-z-]+$/.test(word)) {
      result.push(word);
      continue;
    }
    if (isFlag(previous) && result.at(-1) !== previous && !isFlag(word) && !isConstant(word)) continue;
    if (isConstant(word) || (isFlag(word) && isFlagsValue(typical[at + 1] ?? ''))) result.push(word);
    else if (at === 0) result.push(UNKNOWN.test(word) || word.includes('=') ? slotFor([word], []) : word);
    else if (isFlag(word)) {
      const name = /^[\w-]+=/.exec(word)?.[0];
      const values = name ? runs.flatMap((words) => words.find((each) => each.startsWith(name)) ?? []) : [];
      if (isUsual(values.length, runs.length)) result.push(slotFor(values, result));
    } else if (SHAPES_OUTPUT.test(previous) && typical[0] === 'gh') result.pop();
    else {
      const place = loose(typical).indexOf(word);
      const values = runs.flatMap((words) => (place < 0 ? after(words, previous)[0] : loose(words)[place]) ?? []);
      const isRepeat =
        place > 0 && UNKNOWN.test(result.at(-1) ?? '') && /<(?:files|path|name)>/.test(result.at(-1) ?? '');
      const slot = slotFor(values, result);
      const isNeeded = place <= 0 || OPERATOR.test(previous) || isUsual(values.length, runs.length);
      if (result.some((each, place) => each === previous && result[place + 1] === slot && isFlag(each))) result.pop();
      else if (isNeeded && !(isRepeat && /<(?:files|path|name)>/.test(slot) && !MOVES.test(typical[0] ?? '')))
        result.push(slot);
    }
  }
  return result;
}

/** A block has no words to compare. It is kept only if most runs had it whole, but for the items that it loops over. */
function blockOf(runs: readonly Run[]): string | undefined {
  const texts = runs.map(({ text, heredocs }) => text + heredocs);
  return [texts, texts.map((text) => text.replace(LOOP_ITEMS, '$1<items>'))]
    .map((forms) => commonest(forms))
    .find((same) => isUsual(same.length, runs.length, NEARLY_ALL))?.[0];
}

const endOf = (heredocs: string) => heredocs.slice(heredocs.lastIndexOf('\n'));

function commandOf(runs: readonly Run[]): string | undefined {
  if (runs[0]?.isBlock) return blockOf(runs);
  const same = commonest(runs.map(({ text, heredocs }) => text + heredocs));
  if (isUsual(same.length, runs.length, NEARLY_ALL) && !UNKNOWN.test(same[0] ?? '')) return same[0];
  // A here-document's end marker must be the one that its command names.
  const alike = commonest(runs, ({ heredocs }) => endOf(heredocs));
  const { heredocs = '' } = alike.length > 1 ? (alike[0] as Run) : {};
  const lines = (heredocs ? alike : runs).map(working);
  const words = generalised(
    heredocs ? lines : lines.map((line) => line.filter((word) => !word.startsWith('<<'))),
    runs[0]?.key ?? '',
  );
  const command = words.join(' ') + (heredocs && `\n<text>${endOf(heredocs)}`);
  const isScript = INLINE_SCRIPT.test(command) || /^\w+=\S*$/.test(command) || /(?:^|\| )"?<|\|$/.test(command);
  const slots = words.filter((word, at) => UNKNOWN.test(word) && !words[at - 1]?.startsWith('--'));
  // Such a command only carries another, to somewhere that is not known either.
  const isCarrier = slots.length > 1 && slots.includes('"<text>"');
  const lostItsArguments = words.length === 1 && lines.every(({ length }) => length > 1);
  if (isScript || isCarrier || lostItsArguments || NO_ROUTE.test(command) || slots.length > MAX_SLOTS) return undefined;
  const conventional = runs.filter(({ source }) => CONVENTIONAL.test(source));
  return isUsual(conventional.length, runs.length, NEARLY_ALL)
    ? command.replace(/(?<=^git commit .*-\w*m |--title )"<\w+>"/, '"<type>: <summary>"')
    : command;
}

/** `rm -r src` means something else in another folder, so the `cd` stays with it. Git finds its own way to the top. */
function placed(command: string, runs: readonly Run[]): string {
  const same = commonest(runs, ({ folder }) => folder);
  const { folder = '', inSubshell = false } = same.at(-1) ?? {};
  const isFixed = isUsual(same.length, runs.length, NEARLY_ALL) && !UNKNOWN.test(folder) && !folder.includes('$');
  const isElsewhere = !isFixed && /(?:^| )(?:rm|mv|-delete)\b/.test(command);
  if (isElsewhere) return `cd <folder> && ${command}`;
  if (!folder || !isFixed || /^(?:git|gh) /.test(command)) return command;
  return inSubshell
    ? `(cd ${folder} && ${command}${command.includes('\n') ? '\n' : ''})`
    : `cd ${folder} && ${command}`;
}

/** One command for all these runs, or none if they share too little or it is not safe to repeat. */
export function lineUp(runs: readonly Run[]): string | undefined {
  const command = commandOf(runs);
  const line = command && placed(command, runs);
  if (!line || line.length > MAX_LENGTH) return undefined;
  // Without its `--force`, such a command would not do what it did.
  const hazards = runs.filter(({ text }) => isHazardous(text));
  return isHazardous(line) || hazards.length * 2 >= runs.length ? undefined : line;
}
