import anyAscii from 'any-ascii';
import type { Group } from '@/harvest/grouping';
import { unique } from '@/lib/base/collections';
import { slugify } from '@/lib/base/files/names';

const MAX_WORDS = 4;
const NO_PART_OF_A_NAME =
  /<\w+>|https?:\S+|\b(?:as|at|take|the|an?(?: issue| item| file)?|this|these|that|it|them|my|our|all|and|then|to|of|for|in|on|with|from|through|based)\b/gi;

const nameFrom = (text: string) =>
  unique(slugify(text.replace(NO_PART_OF_A_NAME, ' ')).split('-'))
    .slice(0, MAX_WORDS)
    .join('-');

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
  return names.find((name) => name.includes('-')) ?? slugify(anyAscii(title).replace(/(?<=[a-z])(?=[A-Z])/g, ' '), 32);
}
