// The operating card, in the rules files that the connected harnesses really load.
import { unique } from '@/lib/base/collections';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { overrunOf } from '@/lib/core/rules/limits';
import { handOver, hiddenBy, placeRule, withoutHandOver } from '@/lib/core/rules/placement';
import { Rulebook } from '@/lib/core/rules/rulebook';
import type { Harness } from '@/lib/harness/harness';
import { OPERATING_CARD } from '@/lib/tasks/contract/card';
import type { Step } from './changes';
import { markedBlock } from './entries';
import { readOrigins } from './origins';

const card = markedBlock('<!-- pantry-signals: operating card -->', OPERATING_CARD, '<!-- /pantry-signals -->');

/** A hand-over that came with the card goes with it, unless the file has since gained more. */
export function withoutCard(text: string): string {
  const rest = card.remove(text);
  return rest !== text && withoutHandOver(rest) === '' ? '' : rest;
}

function cardStep(file: string, direction: Step['direction'], opening = ''): Step {
  const add = (text: string) => (card.remove(text) === '' ? opening : '') + card.add(text);
  return { file, direction, holds: 'operating card', add, remove: withoutCard };
}

const hasCard = (text: string | null) => text !== null && card.remove(text) !== text;

export function readsCard(book: Rulebook, harness: Harness): boolean {
  return book.loadedBy(harness).some(({ always, text }) => always && hasCard(text));
}

/** The project's files that hold a card for these harnesses, loaded or not. */
function filesWithCard(book: Rulebook, harnesses: readonly Harness[]): string[] {
  const files = harnesses.flatMap((harness) => book.sourcesOf(harness).targets);
  return unique(files).filter((file) => hasCard(book.text(file)));
}

/** A card in a file that these harnesses only fall back on may be a teammate's, and stays unless it was written here. */
export function cardRemovals(pantry: Pantry, project: string, harnesses: readonly Harness[]): Step[] {
  const book = new Rulebook(pantry, project);
  const holding = filesWithCard(book, harnesses);
  const { files: writtenHere } = readOrigins(pantry);
  const theirs = harnesses.flatMap((harness) => [
    book.sourcesOf(harness).targets[0],
    holding.find((file) => book.loads(harness, file)),
  ]);
  return holding
    .filter((file) => theirs.includes(file) || book.realPath(file) in writtenHere)
    .map((file) => cardStep(file, 'remove'));
}

const taking = (book: Rulebook, step: Step) =>
  book.supposing([[step.file, step[step.direction](book.text(step.file) ?? '') || null]]);

/** Gives each harness the card once, and takes out a copy that is read twice or that hides the owner's rules. */
export function cardSteps(pantry: Pantry, project: string, inUse: readonly Harness[]): Step[] {
  const book = new Rulebook(pantry, project);
  const readers = { inUse, known: pantry.harnesses };
  const removals = filesWithCard(book, inUse).map((file) => cardStep(file, 'remove'));
  // A file with nothing but the card is not the owner's, so it does not decide where their rules are.
  const bare = removals.map(({ file }) => file).filter((file) => card.remove(book.text(file) ?? '') === '');
  const owners = book.supposing(bare.map((file) => [file, null]));
  const holding = removals.map(({ file }) => file).filter((file) => !bare.includes(file));
  const steps: Step[] = [];
  let current = book;
  const take = (step: Step, isHarmless: (after: Rulebook) => boolean) => {
    const after = taking(current, step);
    if (!isHarmless(after)) return;
    steps.push(step);
    current = after;
  };

  const files = placeRule(owners, readers, holding);
  for (const file of files) {
    const fits = (after: Rulebook) =>
      hasCard(book.text(file)) || !inUse.some((one) => after.loads(one, file) && overrunOf(after, one));
    take(cardStep(file, 'add', handOver(owners, file, readers)), fits);
  }
  for (const step of removals.filter(({ file }) => !files.map(book.realPath).includes(book.realPath(file)))) {
    const hidesRules = hiddenBy(owners, step.file, { inUse, known: inUse }).length > 0;
    // A teammate's harness may read only this copy.
    take(
      step,
      (after) => hidesRules || readers.known.every((one) => readsCard(after, one) || !readsCard(current, one)),
    );
  }
  return steps;
}
