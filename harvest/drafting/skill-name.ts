import anyAscii from 'any-ascii';
import type { Group } from '@/harvest/grouping';
import { clausesOf } from '@/harvest/text/clauses';
import { unique } from '@/lib/base/collections';
import { slugify } from '@/lib/base/files/names';

const MAX_WORDS = 4;
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;
const NO_PART_OF_A_NAME =
  /<\w+>|https?:\S+|\b(?:as|at|take|the|an?(?: issue| item| file)?|this|these|that|it|them|my|our|all|and|then|to|of|for|in|on|with|from|through|based)\b/gi;

const nameFrom = (text: string) =>
  unique(slugify(text.replace(NO_PART_OF_A_NAME, ' ')).split('-'))
    .slice(0, MAX_WORDS)
    .join('-');

/** Kanji would be sounded out as Chinese, so Japanese goes by the words that are known in English, and by its loanwords. */
function nameInJapanese(title: string): string {
  const words = clausesOf(title).flatMap(({ action, terms }) => [action, ...terms]);
  return nameFrom(anyAscii(words.filter((word) => /^[a-z\p{scx=Katakana}]+$/u.test(word)).join(' ')));
}

/**
 * A skill's folder must be named in ASCII. For a title in another script, the name comes from the job that it asks for,
 * from the `command` that does it, or else from how it sounds.
 */
export function skillName(group: Group, title: string, command = ''): string {
  if (group.job && !group.steps) return group.job;
  if (!/[^\P{L}\p{sc=Latin}]/u.test(title)) {
    const name = nameFrom(title);
    return name.includes('-') ? name : (group.job ?? (name || slugify(title) || 'repeated-request'));
  }
  const jobs = unique(group.steps?.map(({ job }) => job ?? '') ?? []);
  const names = [jobs.includes('') ? '' : jobs.join(' '), group.job ?? '', title, command.replace(/\.\w+\b/g, '')].map(
    nameFrom,
  );
  const sound = slugify(anyAscii(title).replace(/(?<=[a-z])(?=[A-Z])/g, ' '), 32);
  return names.find((name) => name.includes('-')) ?? ((KANA.test(title) && nameInJapanese(title)) || sound);
}
