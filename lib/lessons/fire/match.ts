import path from 'node:path';
import { matchesGlob } from '@/lib/base/files/glob';
import type { Trigger, TriggerOn } from '../files/lesson';

/** Something that just happened in a session: a command's output, a path, a command line or a prompt. */
export interface Moment {
  on: TriggerOn;
  text: string;
}

/** Of a longer text, this much of each end is searched. */
const END_LENGTH = 512 * 1024;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with one
const COLOUR_CODE = /\u001b\[[\d;]*m/g;
/** Letters of the scripts that put spaces between words. Unicode property classes are too slow to build in a hook. */
const WORD_CHARACTER = /[\w\u00c0-\u052f]/;
const PLURAL = /^e?s(?![\w\u00c0-\u052f])/;

const straighten = (text: string) => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** A pattern as it is compared: in lower case, with single spaces and straight quotes. */
export function foldPattern({ on, match }: Trigger): string {
  const folded = match.trim().toLowerCase().replace(/\s+/g, ' ');
  return on === 'file' ? folded.replaceAll('\\', '/') : straighten(folded);
}

/** A moment's text as it is compared. A path becomes relative to the checkout. */
export function foldMoment({ on, text }: Moment, checkout: string): string {
  if (on === 'file') {
    const relative = path.isAbsolute(text) ? path.relative(checkout, text) : path.normalize(text);
    return relative.replaceAll('\\', '/').toLowerCase();
  }
  const ends = text.length > 2 * END_LENGTH ? `${text.slice(0, END_LENGTH)}\n${text.slice(-END_LENGTH)}` : text;
  return straighten(ends)
    .replace(COLOUR_CODE, '')
    .replace(/[ \t\r\u00a0]{2,}|[\t\r\u00a0]/g, ' ')
    .toLowerCase();
}

function splitsWord(text: string, index: number): boolean {
  return WORD_CHARACTER.test(text.charAt(index - 1)) && WORD_CHARACTER.test(text.charAt(index));
}

/** Where `piece` next ends in `text`, or -1. Outside errors, `npm` is not found in `pnpm`. */
function endOf(on: TriggerOn, piece: string, text: string, from: number, edges: [boolean, boolean]): number {
  for (let start = text.indexOf(piece, from); start >= 0; start = text.indexOf(piece, start + 1)) {
    const end = start + piece.length;
    if (on === 'error') return end;
    if (edges[0] && splitsWord(text, start)) continue;
    if (!edges[1] || !splitsWord(text, end) || (on === 'topic' && PLURAL.test(text.slice(end, end + 3)))) return end;
  }
  return -1;
}

function hasInOrder(on: TriggerOn, pieces: string[], line: string): boolean {
  let from = 0;
  return pieces.every((piece, index) => {
    from = endOf(on, piece, line, from, [index === 0, index === pieces.length - 1]);
    return from >= 0;
  });
}

/** Compares what `foldPattern` and `foldMoment` made. In text, `*` stands for anything within one line. */
export function matchesFolded(on: TriggerOn, pattern: string, text: string): boolean {
  if (on === 'file') return !text.startsWith('../') && matchesGlob(pattern, text);
  // With no word in it, a pattern such as `.*` would match everything, so it is taken literally.
  if (!pattern.includes('*') || !/[\w\u0080-\uffff]/.test(pattern)) {
    return pattern !== '' && endOf(on, pattern, text, 0, [true, true]) >= 0;
  }
  const pieces = pattern.split('*');
  if (!pieces.every((piece) => text.includes(piece))) return false;
  return text.split('\n').some((line) => hasInOrder(on, pieces, line));
}

/** The test for whether any of these triggers fires on a moment whose path, if any, is relative. */
export function matcherOf(triggers: readonly Trigger[]): (moment: Moment) => boolean {
  const folded = triggers.map((trigger) => ({ on: trigger.on, pattern: foldPattern(trigger) }));
  return (moment) => {
    const candidates = folded.filter(({ on }) => on === moment.on);
    if (candidates.length === 0) return false;
    const text = foldMoment(moment, '');
    return candidates.some(({ on, pattern }) => matchesFolded(on, pattern, text));
  };
}
