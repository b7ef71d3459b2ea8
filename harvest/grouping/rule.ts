import type { Draft } from '../detector';
import { jobOf } from '../language/match-job';
import { imperativeOf, titleOf } from '../language/phrasing';
import { byTypicality, type Mention, sampleOf, valuesOf, weightOf, whyGrouped } from './evidence';
import { type Group, groupBy } from './sighting';

const MAX_CITATIONS = 4;

export interface RuleWording extends Omit<Draft, 'change'> {
  text: string;
  /** The owner's sentences, most typical first. */
  citations: string[];
}

function asSentence(text: string): string {
  if (/[.!。]$/.test(text)) return text;
  return /[\u3040-\u9fff]$/.test(text) ? `${text}。` : `${text}.`;
}

/** Different sentences where there are two. Saying the same one twice is evidence too. */
function citationsOf(typical: Mention[]): string[] {
  const quotes = typical.map(({ quote }) => quote);
  const different = [...groupBy(quotes, (quote) => quote.toLowerCase()).values()].flatMap((same) => same.slice(0, 1));
  return different.length > 1 ? different.slice(0, MAX_CITATIONS) : quotes.slice(0, 2);
}

/** Words a standing instruction. `fallbackGist` is its title where the owner may not be quoted. */
export function wordRule(group: Group, all: Mention[], fallbackGist: string): RuleWording {
  const mentions = sampleOf(all);
  const { constants } = valuesOf(mentions);
  const typical = byTypicality(mentions);
  const job = jobOf(group.job ?? '');
  const instruction = typical.find(({ sightings }) => sightings[0]?.clause.mood === 'rule');
  const quote = (instruction ?? typical[0])?.quote ?? '';
  // "Lint fails" and "too long" are complaints. The rule that ends them is not in the owner's words.
  const stock = job?.rule ?? job?.gist;
  const isOwnRule = instruction !== undefined && (!job?.rule || /\b(?:before|after|always|every)\b/i.test(quote));
  const text = isOwnRule || !stock ? imperativeOf(quote, constants) : stock;
  return {
    title: isOwnRule || !stock ? titleOf(quote, constants) : stock.replace(/[.:].*/, ''),
    gist: job?.gist ?? fallbackGist,
    why: whyGrouped(group, all, quote),
    weight: weightOf(group, mentions),
    text: asSentence(text),
    citations: citationsOf(typical),
  };
}
