// Whether a harness really reads the rules that the owner believes it does.
import path from 'node:path';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { guideFiles } from '@/lib/core/rules/in-force';
import { Rulebook } from '@/lib/core/rules/rulebook';
import type { Harness } from '@/lib/harness/harness';
import { portablePath } from '@/lib/signals/proposals/targets';
import { readsCard, withoutCard } from '../connect/cards';
import { type Finding, RUN_INIT } from './finding';

type Note = Pick<Finding, 'detail' | 'fix'>;
type Namer = (file: string) => string;

function hiddenFiles(book: Rulebook, harness: Harness, named: Namer): Note[] {
  const { targets, groups = [] } = book.sourcesOf(harness);
  const loaded = book.loadedBy(harness);
  const winner = loaded.find(({ file }) => groups.flat().includes(file));
  if (!winner) return [];
  // A copy of what is read loses nothing by being hidden.
  const read = new Set(loaded.flatMap(({ text }) => text.split('\n')));
  const saysMore = (file: string) =>
    withoutCard(book.text(file) ?? '')
      .split('\n')
      .some((line) => /^[^#]/.test(line) && !read.has(line));
  const hidden = targets.filter(
    (file) => groups.flat().includes(file) && saysMore(file) && !book.leadsTo(harness, file),
  );
  return hidden.map((file) => {
    const line = `Read and follow @${path.relative(path.dirname(winner.file), file)} as well.`;
    return {
      detail: `${named(file)} is not read, because ${named(winner.file)} hides it`,
      fix: withoutCard(winner.text) === '' && winner.text !== '' ? RUN_INIT : `Add "${line}" to ${named(winner.file)}.`,
    };
  });
}

function cardFix(book: Rulebook, harness: Harness): string {
  const { limit } = book.sourcesOf(harness);
  return limit ? `${RUN_INIT} It leaves the card out if the rules would then pass ${limit.bytes} bytes.` : RUN_INIT;
}

export function examineRules(pantry: Pantry, project: string, harness: Harness, wantsCard: boolean): Finding[] {
  const book = new Rulebook(pantry, project);
  const books = [new Rulebook(pantry, null), book];
  const named: Namer = (file) => portablePath(pantry, project, file);
  const unreadGuides = guideFiles(pantry, project).filter((file) => book.text(file) && !book.leadsTo(harness, file));
  const notes: Note[] = [
    ...books.flatMap((one) => hiddenFiles(one, harness, named)),
    ...unreadGuides.map((file) => ({
      detail: `${named(file)} is not read, because no rules file names it`,
      fix: 'Name it in the rules file, and say when to read it.',
    })),
  ];
  if (wantsCard && book.sourcesOf(harness).targets.length > 0 && !readsCard(book, harness))
    notes.push({ detail: 'no file that is read has the operating card', fix: cardFix(book, harness) });

  const files = books.flatMap((one) => one.loadedBy(harness)).filter(({ always }) => always);
  const detail = files.length > 0 ? `reads ${files.map(({ file }) => named(file)).join(', ')}` : 'has no rules file';
  const finding = { harness: harness.id, subject: 'rules' };
  return [
    { ...finding, status: 'ok', detail },
    ...notes.map((note): Finding => ({ ...finding, status: 'note', ...note })),
  ];
}
