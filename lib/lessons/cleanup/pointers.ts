import path from 'node:path';
import { unique } from '@/lib/base/collections';
import { isInside } from '@/lib/base/files/names';
import { readExact, statIfExists } from '@/lib/base/files/text';
import { counted } from '@/lib/base/wording/counts';
import type { Reader } from '../files/reader';
import { advice, type Chore, type Site } from './item';

const POINTER = /(?<![\w@:/.~\\[\]-])((?:[\w@.[\]-]+\/)*[\w@.[\]-]*[\w\]]):(\d+)(?!\.\d)\b/g;
const FILE_LIKE = /\.[a-z]\w*$|^(?:Makefile|Dockerfile)$/i;
/** `db.example.com:5432` is an address. */
const HOST = /^[^/]*\.(?:com|org|net|io|dev|app|local|internal|test|cloud)$/i;

function deathOf(checkout: string, file: string, line: number): string | null {
  const target = path.join(checkout, file);
  if (!isInside(checkout, target)) return null;
  if (!statIfExists(target)?.isFile()) return 'there is no such file';
  const lines = (readExact(target) ?? '').replace(/\n$/, '').split('\n').length;
  return line > lines ? `the file has ${counted(lines, 'line')}` : null;
}

export function deadPointers({ lessons, location }: Site, reader: Reader): Chore[] {
  return lessons
    .filter(({ scope }) => scope === 'project')
    .flatMap((lesson) => {
      const pointers = unique([lesson.text, ...lesson.evidence].join('\n').match(POINTER) ?? []);
      return pointers.flatMap((pointer) => {
        // The bracket of a Markdown link, as opposed to that of a route such as `[id]`.
        const [file = '', line] = pointer.replace(/^\[(?![^/]*\])/, '').split(':');
        if (!FILE_LIKE.test(file) || HOST.test(file)) return [];
        const death = reader.attempt(file, () => deathOf(location.checkout, file, Number(line)));
        const reason = `${lesson.id} has a dead pointer to ${file}:${line}: ${death}.`;
        return death ? [advice('dead-pointer', `${lesson.id}:${file}:${line}`, [lesson], reason)] : [];
      });
    });
}
