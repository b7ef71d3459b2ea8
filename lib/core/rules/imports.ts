import path from 'node:path';
import { expandHome } from '@/lib/base/files/names';
import { markdownNodes } from '@/lib/base/markdown/tree';
import { remembering } from '@/lib/base/remember';

const IMPORT = /(?<!\S)@((?:\\ |[^\s#])+)/g;
const FILES_REMEMBERED = 100;

/** In code or in a comment, `@path` is no import. Every proposal asks about the same few files. */
const namesIn = remembering((text) => {
  if (text.search(IMPORT) === -1) return [];
  // As typed, since `\@` is no import either.
  const prose = markdownNodes(text).flatMap(({ type, position }) =>
    type === 'text' ? text.slice(position?.start.offset, position?.end.offset) : [],
  );
  return [...prose.join('\n').matchAll(IMPORT)].map(([, name = '']) => name.replaceAll('\\ ', ' '));
}, FILES_REMEMBERED);

/** The files that a rules file names as `@path`. */
export function importsOf(file: string, text: string, userHome: string): string[] {
  return namesIn(text).map((name) =>
    name.startsWith('~/') ? expandHome(name, userHome) : path.resolve(path.dirname(file), name),
  );
}
