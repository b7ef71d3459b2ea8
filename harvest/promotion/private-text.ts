// The last check on text before it enters a record, which may sit in a public repository.

import type { Draft } from '@/harvest/drafting/pattern';
import { oneLine } from '@/lib/base/files/markdown';
import { slugify } from '@/lib/base/files/names';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { maskNames, NAME } from '@/lib/core/privacy/names';
import { redactText } from '@/lib/core/privacy/redact';
import { withRelativePaths } from '@/lib/core/projects/relative-text';
import { type Change, changeSchema } from '@/lib/signals/proposals/change';
import { textsIn, wordsOf } from '@/lib/signals/proposals/wording';

const MAX_LENGTH = 400;
const NOT_PROSE = ['type', 'file', 'what', 'path', 'name', 'files', 'before', 'after'];

export function isPrivate(pantry: Pantry, project: string | null): boolean {
  return isMarked(pantry, project, 'private');
}

/** The owner's words as one line of bounded length, redacted, with people's names masked. */
export function publishable(pantry: Pantry, text: string): string {
  const line = maskNames(redactText(pantry, oneLine(text)));
  return line.length > MAX_LENGTH ? `${[...line].slice(0, MAX_LENGTH - 1).join('')}…` : line;
}

/** A text, or every text in a draft, with the project's absolute path as `.`: a repository holds no such path. */
export function relativeTo<T>(project: string | null, value: T): T {
  const json = JSON.stringify(value);
  if (project === null || !/[/\\]/.test(json)) return value;
  // The reason for a grouping lists its words in lower case.
  const place = { project, checkout: project.toLowerCase() };
  return JSON.parse(json, (_, item) => (typeof item === 'string' ? withRelativePaths(item, place) : item));
}

/** The words that a draft's sentences lose. A command or a list of single words may hold them with nothing to show it. */
function withheldWords(pantry: Pantry, { title, change }: Draft): Set<string> {
  const lostFrom = (text: string) => {
    const kept = wordsOf(maskNames(redactText(pantry, text)));
    return wordsOf(text).filter((word) => !kept.includes(word));
  };
  return new Set(textsIn([title, change]).flatMap(lostFrom));
}

/** One text of a change, by the key that holds it. A command keeps its lines, and an error must still match. */
function publishableField(pantry: Pantry, key: string, text: string, withheld: ReadonlySet<string>): string {
  if (NOT_PROSE.includes(key)) return redactText(pantry, text);
  if (key !== 'commands' && key !== 'errors') return publishable(pantry, text);
  const masked = withoutKnownNames(maskNames(redactText(pantry, text)), withheld);
  return key === 'errors' ? masked.replaceAll(NAME, '*') : masked;
}

function withoutKnownNames(text: string, withheld: ReadonlySet<string>): string {
  return text.replace(/\p{Lu}\p{Ll}+/gu, (word) => (withheld.has(word.toLowerCase()) ? NAME : word));
}

/** The reason quotes shared words one by one, in lower case, and may name a command. */
function publishableWhy(pantry: Pantry, why: string, withheld: ReadonlySet<string>): string {
  const shown = (listed: string) => (wordsOf(listed).some((word) => withheld.has(word)) ? '"…"' : listed);
  return withoutKnownNames(publishable(pantry, why.replace(/"[^"\s]+"/g, shown)), withheld);
}

function publishableChange(pantry: Pantry, change: Change, withheld: ReadonlySet<string>): Change {
  const clean = (value: unknown, key: string): unknown => {
    if (typeof value === 'string') return publishableField(pantry, key, value, withheld);
    if (Array.isArray(value)) return value.map((item) => clean(item, key));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, clean(item, name)]));
  };
  // A deny list may hold a word that is also one of the format's own.
  const cleaned = changeSchema.safeParse(clean(change, ''));
  return cleaned.success ? cleaned.data : unquoted(change, change.type);
}

/** The change with every word of the owner's taken out. */
function unquoted(change: Change, gist: string): Change {
  switch (change.type) {
    case 'skill':
      return { type: 'skill', name: slugify(gist), phrasings: [], steps: [gist], commands: [], arguments: [] };
    case 'rule':
      return { type: 'rule', file: change.file, text: gist, citations: [] };
    case 'tidy-step':
      return { ...change, name: gist, commands: [] };
    case 'use-existing':
      return { ...change, phrasings: [] };
    case 'note':
      return { ...change, topic: gist, outline: [] };
    case 'lesson':
      return { type: 'rule', file: 'rules', text: gist, citations: [] };
    case 'edit':
    case 'permission':
    case 'hook':
      return { type: 'hook', text: gist };
  }
}

export function publishableDraft(pantry: Pantry, draft: Draft, { mayQuote }: { mayQuote: boolean }): Draft {
  const gist = publishable(pantry, draft.gist);
  const weight = Math.round(draft.weight * 100) / 100;
  if (!mayQuote)
    return {
      title: gist,
      gist,
      why: 'Its sessions are private, so nothing is quoted.',
      weight,
      thin: true,
      unverified: undefined,
      change: unquoted(draft.change, gist),
    };
  const title = publishable(pantry, draft.title);
  const withheld = withheldWords(pantry, draft);
  const change = publishableChange(pantry, draft.change, withheld);
  // A skill's name is made of its title's words, and would keep what was masked there.
  if (change.type === 'skill' && title !== draft.title) change.name = slugify(title);
  const unverified = draft.unverified?.length
    ? draft.unverified.map((command) => publishableField(pantry, 'commands', command, withheld))
    : undefined;
  return {
    unverified,
    title,
    gist,
    why: publishableWhy(pantry, draft.why, withheld),
    weight,
    thin: draft.thin ?? false,
    change,
  };
}
