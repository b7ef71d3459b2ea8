// Takes newly denied words out of lessons.
import { isPair, isScalar, parseDocument, visit } from 'yaml';
import { readExact } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import { readAsTyped } from '@/lib/lessons/files/as-typed';
import { refreshIndexes } from '@/lib/lessons/files/generate';
import { splitEntries } from '@/lib/lessons/files/lesson-file';
import { lessonPlaces } from '@/lib/lessons/files/places';
import { filesIn } from '../forget/edit-lines';

const FIXED = /^(?:v|id|type|status|scope|created|proposal|session|merged)$/i;

function cleanFrontMatter(pantry: Pantry, yaml: string): string {
  if (redactDenied(pantry, yaml) === yaml) return yaml;
  const document = parseDocument(yaml);
  if (document.errors.length > 0) return redactDenied(pantry, yaml);
  readAsTyped(document);
  visit(document, {
    Scalar(place, scalar, above) {
      const keys = above.filter(isPair).map(({ key }) => String(isScalar(key) ? key.value : ''));
      const isTrigger = keys[0]?.toLowerCase() === 'triggers';
      const isOwnKey = place === 'key' && keys.length <= (isTrigger ? 2 : 1);
      if (typeof scalar.value !== 'string' || isOwnKey || FIXED.test(keys[0] ?? '')) return;
      const clean = redactDenied(pantry, scalar.value);
      // With a placeholder in it, a trigger would never match again.
      scalar.value = isTrigger ? clean.replaceAll('[redacted]', '*') : clean;
    },
  });
  return document.toString({ lineWidth: 0 }).replace(/(?<!\S)#.*/g, (comment) => redactDenied(pantry, comment));
}

function cleanLesson(pantry: Pantry, source: string): string {
  const { opening, yaml, body } = splitFrontMatter(source);
  const closing = source.slice(opening.length + yaml.length, source.length - body.length);
  return opening + cleanFrontMatter(pantry, yaml) + closing + redactDenied(pantry, body);
}

/** For the lessons of a checkout or of the owner's home, archived ones and the generated files included. */
export function scrubLessons(pantry: Pantry, root: string): void {
  const { knowledge, archive, libraries } = lessonPlaces(root);
  const changed = [knowledge, archive, libraries].flatMap((folder) =>
    filesIn(folder, (name) => name.endsWith('.md')).filter((file) => {
      const entries = splitEntries(readExact(file) ?? '', folder === libraries ? 'library' : 'project');
      return writeFile(file, entries.map((entry) => cleanLesson(pantry, entry)).join(''));
    }),
  );
  if (changed.length > 0) refreshIndexes(root, { create: false });
}
