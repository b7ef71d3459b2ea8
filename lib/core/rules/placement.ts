// Where to write so that every harness reads the text once, and none stops reading what the owner wrote.
import path from 'node:path';
import { unique, uniqueBy } from '@/lib/base/collections';
import type { Harness } from '@/lib/harness/harness';
import type { Pantry } from '../pantry/pantry';
import { Rulebook } from './rulebook';

export interface Readers {
  /** The harnesses that have to read the text. */
  inUse: readonly Harness[];
  /** All of them: a teammate may use another, whose rules must stay on too. */
  known: readonly Harness[];
}

/** Every file that a rule may be written to, whether or not it exists. */
export function ruleTargets(pantry: Pantry, project: string | null): string[] {
  const book = new Rulebook(pantry, project);
  return pantry.harnesses.flatMap((harness) => book.sourcesOf(harness).targets);
}

/** The files that some harness loads today, and would stop loading if this one were made. */
export function hiddenBy(book: Rulebook, file: string, { inUse, known }: Readers): string[] {
  if (book.text(file) !== null) return [];
  const after = book.having(file);
  const lost = known.flatMap((harness) =>
    book
      .loadedBy(harness)
      .filter(({ always, importedBy, text }) => always && !importedBy && text.trim() !== '')
      .map((one) => one.file)
      // A name that only an unused harness falls back on, and would not write to, may not be a rules file at all.
      .filter((one) => inUse.includes(harness) || book.sourcesOf(harness).targets.includes(one))
      .filter((one) => !after.loads(harness, one)),
  );
  return unique(lost);
}

function targetFor(book: Rulebook, harness: Harness, readers: Readers): string | undefined {
  const { targets } = book.sourcesOf(harness);
  const loaded = targets.filter((file) => book.loads(harness, file));
  // A file that imports another of them leaves the rules to that one.
  const imported = book.loadedBy(harness).find(({ file, importedBy }) => importedBy && loaded.includes(file))?.file;
  if (loaded.length > 0) return imported ?? loaded[0];
  // An override is never made: it would hide the usual file once the owner writes one.
  const [usual = ''] = targets;
  const usable = targets.filter(
    (file) => book.having(file).loads(harness, file) && book.having(file, usual).loads(harness, usual),
  );
  return usable.find((file) => hiddenBy(book, file, readers).length === 0) ?? usable[0];
}

/** The files to write one text to. `holding` are those that have it already, which are kept where they serve. */
export function placeRule(book: Rulebook, readers: Readers, holding: readonly string[] = []): string[] {
  const choices = readers.inUse.flatMap((harness) => {
    const file = holding.find((held) => book.loads(harness, held)) ?? targetFor(book, harness, readers);
    return file === undefined ? [] : [{ harness, file }];
  });
  let files = uniqueBy(
    choices.map(({ file }) => file),
    book.realPath,
  );
  for (const file of files) {
    const others = files.filter((other) => other !== file);
    const without = book.having(...others);
    // A new file is no stand-in: a harness that only falls back on it may stop when the owner adds their own.
    const standIns = others.filter((other) => book.text(other) !== null);
    const reachesAll = choices.every((choice) =>
      (choice.file === file ? standIns : others).some((other) => without.loads(choice.harness, other)),
    );
    if (reachesAll) files = others;
  }
  return files;
}

const HAND_OVER = /^(?:Read and follow @\S+ as well\.\n)+\n?/;

/** What a new file has to open with. Where one harness needs a file that hides another's, it leads on to that one. */
export function handOver(book: Rulebook, file: string, readers: Readers): string {
  const lines = hiddenBy(book, file, readers).map((hidden) => {
    const name = path.relative(path.dirname(file), hidden).split(path.sep).join('/');
    return `Read and follow @${name} as well.\n`;
  });
  return lines.length > 0 ? `${lines.join('')}\n` : '';
}

export function withoutHandOver(text: string): string {
  return text.replace(HAND_OVER, '');
}
