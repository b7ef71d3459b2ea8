// Finds the lines of the owner's files that bear on a pattern, so that a model can see what is written down already.

import { groupBy } from '@/lib/base/collections';
import { codeSpansIn } from '@/lib/base/files/markdown';
import { stemsOf } from '@/lib/base/wording/stems';
import { shortened } from './material';

export interface OwnFile {
  name: string;
  text: string;
}

export interface Passage {
  name: string;
  /** The line's place in its file, from 0. */
  at: number;
  text: string;
}

/** What a pattern is about: its title, then its quotes. */
export type Topic = readonly string[];

const NEAREST = { lines: 8, inOneFile: 4, length: 700 };
const TITLE_WEIGHT = 1;
/** A line that shares less than this of what the best one does is there by chance. */
const LEAST_SHARE = 0.3;

/** A word counts by how many of the quotes have it, so that the details of one occasion count for little. */
function weightsOf([title = '', ...quotes]: Topic): Map<string, number> {
  const weights = new Map([...stemsOf(title)].map((stem) => [stem, TITLE_WEIGHT]));
  for (const stem of quotes.flatMap((quote) => [...stemsOf(quote)]))
    weights.set(stem, (weights.get(stem) ?? 0) + 1 / quotes.length);
  return weights;
}

/** Gives a search for the lines that bear on a topic, best first. Words that are rare in these files count most. */
export function passageSearch(files: readonly OwnFile[]): (topic: Topic) => Passage[] {
  const lines = files.flatMap(({ name, text }) =>
    text.split('\n').map((line, at) => ({ name, at, text: line, stems: stemsOf(line) })),
  );
  return (topic) => {
    const worths = new Map<(typeof lines)[number], number>();
    for (const [stem, weight] of weightsOf(topic)) {
      const holders = lines.filter(({ stems }) => stems.has(stem));
      const rarity = Math.log(1 + lines.length / holders.length);
      for (const line of holders)
        worths.set(line, (worths.get(line) ?? 0) + (weight * rarity) / Math.log(line.stems.size + 20));
    }
    const ranked = [...worths].sort(([, a], [, b]) => b - a);
    const least = (ranked[0]?.[1] ?? 0) * LEAST_SHARE;
    return ranked.flatMap(([{ name, at, text }, worth]) => (worth >= least ? { name, at, text } : []));
  };
}

/** The text whole if it fits. Else the topics take turns to keep their best line, with the lines beside it. */
export function excerptOf(text: string, topics: readonly Topic[], budget: number): string[] {
  const lines = text.trimEnd().split('\n');
  if (text.length <= budget) return lines;
  const search = passageSearch([{ name: '', text }]);
  const wanted = topics
    .flatMap((topic) => search(topic).map(({ at }, turn) => ({ at, turn })))
    .sort((a, b) => a.turn - b.turn)
    .flatMap(({ at }) => [at, at + 1, at - 1]);
  let room = budget;
  const kept = new Set<number>();
  for (const at of wanted) {
    const size = (lines[at]?.length ?? Infinity) + 1;
    if (kept.has(at) || size > Math.min(room, budget / 4)) continue;
    room -= size;
    kept.add(at);
  }
  return lines.flatMap((line, at) => (kept.has(at) ? line : at === 0 || kept.has(at - 1) ? '[…]' : []));
}

export const commandsIn = (lines: string[]) => lines.flatMap((line) => [line.trim(), ...codeSpansIn(line)]);

/** The best passages, with room for several files. */
export function nearestOf(ranked: readonly Passage[]) {
  const fair = new Set(
    [...groupBy(ranked, ({ name }) => name).values()].flatMap((all) => all.slice(0, NEAREST.inOneFile)),
  );
  const best = ranked.filter((passage) => fair.has(passage)).slice(0, NEAREST.lines);
  const byFile = groupBy(best, ({ name }) => name);
  const lines = [...byFile].flatMap(([name, passages]) => [
    `file ${shortened(name, 300)}`,
    ...passages
      .sort((a, b) => a.at - b.at)
      .map(({ text }) => `| ${text.length > NEAREST.length ? shortened(text, NEAREST.length) : text}`),
  ]);
  return {
    lines: lines.length > 0 ? ["-- nearest lines in the owner's files", ...lines] : [],
    files: [...byFile.keys()],
    commands: commandsIn(best.map(({ text }) => text)),
  };
}
