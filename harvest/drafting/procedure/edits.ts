// The edits that a request leads to every time: to one file, in one folder, or of the same few words.
import path from 'node:path';
import { groupBy, unique } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import type { Action, Edited } from './actions';
import { type Case, type Support, type Use, usesIn } from './cases';
import { commonest, NEARLY_ALL, pathPattern, UNKNOWN } from './slots';

/** Any work edits some code. Only a folder of documents or settings tells where this work goes. */
const DOCUMENT = /\.(?:mdx?|rst|txt|ya?ml|json|toml|sql|po)$/;

export interface EditStep {
  text: string;
  /** The file, or the pattern of the files' names. */
  place: string;
  uses: Use<Edited>[];
}

const isEdit = (action: Action): action is Edited => action.type === 'edit';
const filesOf = (uses: Use<Edited>[]) => uses.map(({ action }) => action.key);

function wordChange(change: string, where: string): string {
  const linesWith = (sign: string) =>
    change.split('\n').flatMap((line) => (line[0] === sign ? codeSpan(line.slice(1)) : []));
  const [went, came] = [linesWith('-').join(', '), linesWith('+').join(', ')];
  if (went && came) return `In ${where}, change ${went} to ${came}`;
  return came ? `In ${where}, add ${came}` : `In ${where}, remove ${went}`;
}

function placeOf(uses: Use<Edited>[]): string {
  const files = filesOf(uses);
  const same = commonest(files);
  return same.length >= files.length * NEARLY_ALL ? (same[0] ?? '') : pathPattern(files);
}

export function editSteps(cases: readonly Case[], support: Support): EditStep[] {
  const steps: EditStep[] = [];
  const add = (keyOf: (edit: Edited) => string, word: (key: string, place: string) => string | false) => {
    const isNew = (action: Action): action is Edited =>
      isEdit(action) && !steps.some(({ uses }) => filesOf(uses).includes(action.key));
    for (const [key, uses] of usesIn(cases, isNew, keyOf)) {
      const place = key && !UNKNOWN.test(key) && support.holds(key, uses) ? placeOf(uses) : undefined;
      const text = place !== undefined && word(key, place);
      if (text) steps.push({ text, place, uses });
    }
  };
  const linesIn = ({ change }: Edited) => change?.split('\n') ?? [];
  const lines = groupBy(
    cases.flatMap(({ actions }) => unique(actions.filter(isEdit).flatMap(linesIn))),
    (line) => line,
  );
  // The flag is flipped each time, whatever date is set beside it.
  const recurs = (line: string) =>
    /\p{L}/u.test(line) && (lines.get(line)?.length ?? 0) > Math.max(1, cases.length / 3);
  const recurringIn = (edit: Edited) => {
    const kept = linesIn(edit).filter(recurs);
    // A line that was replaced by something new each time was not removed.
    const isHalf =
      kept.length < linesIn(edit).length && kept.filter((line) => line[0] === '-').length * 2 > kept.length;
    return isHalf ? '' : kept.join('\n');
  };
  add(recurringIn, (change, place) => wordChange(change, place ? codeSpan(place) : 'the file'));
  add(
    ({ key }) => key,
    (file) => (DOCUMENT.test(file) || support.isOnSubject(file) || /version/i.test(file)) && `Update ${codeSpan(file)}`,
  );
  add(
    ({ key }) => (DOCUMENT.test(key) && key.includes('/') ? path.posix.dirname(key) + path.posix.extname(key) : ''),
    (_, place) => place !== '' && `Write or update ${codeSpan(place)}`,
  );
  return steps;
}
