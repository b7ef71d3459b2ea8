import type { Word } from './lexicon';

const PATH = /^[@~.]?[\w.~-]*[/\\]|^@[\w.-]+\.\w+$|^@docs?$|^\.?[\w-]+(?:\.[\w-]+)*\.[a-z]{1,5}(?::\d+)*$/i;
const USUAL_ROOT =
  /^(?:src|lib|apps?|packages|docs|tests?|cmd|pkg|internal|scripts|origin|upstream|feat|feature|fix)\//;
const TICKET = /^(?:[A-Z][A-Z\d]{1,9}-\d+|#\d{2,})$/;
const NUMBER = /^[#v]?\d[\d.,:-]*[a-z]{0,2}$|^(?=.*\d)[\da-f]{7,40}$/i;
const ASPECT_RATIO = /^(?:16:9|9:16|4:3|3:2)$/;
const IDENTIFIER = /^@|[a-z][A-Z][a-z]|\w_\w|\w\.\w/;
const PLACEHOLDER = /^<(path|url|ticket|number|name|text)>$/;

/** Files that everyone knows by name stand for what they are. */
const KNOWN_FILES: [RegExp, string][] = [
  [/^readme\b/, 'readme'],
  [/^(?:docs?|documentation)$/, 'docs'],
  [/^(?:changelog|changes)\.\w+$/, 'changelog'],
  [/^(?:claude|agents|gemini)\.md$/, 'instructions'],
  [/^\.gitignore$/, 'gitignore'],
  [/^(?:main|master|develop)$/, 'main'],
  [/^console\.log$/, 'print'],
  [/^node_modules$/, 'artifact'],
];

const KNOWN_LINKS: [RegExp, string][] = [
  [/\/(?:actions\/runs|pipelines|jobs)\//, 'ci'],
  [/\/(?:pull|merge_requests|pull-requests)\/\d/, 'pr'],
  [/\/(?:issues?|browse)\/\w/, 'ticket'],
];

/** Marks a term that is a value, such as a file name. It counts when it recurs and costs little when it varies. */
export const VALUE = '@';

function valueWord(text: string, slot: 'path' | 'name'): Word {
  const name = (text.split(/[/\\]/).findLast(Boolean) ?? text).replace(/^@|(?::\d+)+$/g, '').toLowerCase();
  const known = KNOWN_FILES.find(([pattern]) => pattern.test(name));
  return known ? { term: known[1] } : { slot, term: VALUE + name.slice(0, 40) };
}

function linkWord(url: string): Word {
  const known = KNOWN_LINKS.find(([pattern]) => pattern.test(url));
  return { slot: 'url', term: known?.[1] ?? VALUE + url.replace(/^\w+:\/\/|[?#].*|\d+/g, '').slice(0, 80) };
}

/** The slot that a token fills, if it is the kind of thing that differs each time a request is made. */
export function slotOf(text: string): Word | undefined {
  if (/^https?:/.test(text)) return linkWord(text);
  if (text.startsWith('[')) return { slot: 'text' };
  const placeholder = PLACEHOLDER.exec(text)?.[1] as Word['slot'];
  if (placeholder === 'ticket' || TICKET.test(text)) return { slot: 'ticket', term: 'ticket' };
  if (placeholder) return { slot: placeholder };
  if (ASPECT_RATIO.test(text)) return { term: text };
  if (NUMBER.test(text)) return { slot: 'number' };
  // "and/or" and "lint/test/build" are lists of words.
  if (PATH.test(text) && (!/^[a-z]+(?:\/[a-z]+)+$/i.test(text) || USUAL_ROOT.test(text))) {
    return valueWord(text, 'path');
  }
  return IDENTIFIER.test(text) ? valueWord(text, 'name') : undefined;
}
