// Takes words out of lessons that are already written.
import { isPair, isScalar, parseDocument, visit } from 'yaml';
import { readExact } from '@/lib/base/files/text';
import { writeFile } from '@/lib/base/files/write';
import { splitFrontMatter } from '@/lib/base/markdown/split';
import { withWildcards } from '@/lib/core/privacy/redact';
import { readAsTyped } from '@/lib/lessons/files/as-typed';
import { refreshIndexes } from '@/lib/lessons/files/generate';
import { splitEntries } from '@/lib/lessons/files/lesson-file';
import { lessonPlaces } from '@/lib/lessons/files/places';
import { filesIn } from '../forget/edit-lines';

const FIXED = /^(?:v|id|type|status|scope|created|proposal|session|merged)$/i;

type Redact = (text: string) => string;

function cleanFrontMatter(yaml: string, redact: Redact): string {
  if (redact(yaml) === yaml) return yaml;
  const document = parseDocument(yaml);
  if (document.errors.length > 0) return redact(yaml);
  readAsTyped(document);
  visit(document, {
    Scalar(place, scalar, above) {
      const keys = above.filter(isPair).map(({ key }) => String(isScalar(key) ? key.value : ''));
      const isTrigger = keys[0]?.toLowerCase() === 'triggers';
      const isOwnKey = place === 'key' && keys.length <= (isTrigger ? 2 : 1);
      if (typeof scalar.value !== 'string' || isOwnKey || FIXED.test(keys[0] ?? '')) return;
      const clean = redact(scalar.value);
      scalar.value = isTrigger ? withWildcards(clean) : clean;
    },
  });
  return document.toString({ lineWidth: 0 }).replace(/(?<!\S)#.*/g, (comment) => redact(comment));
}

function cleanLesson(source: string, redact: Redact): string {
  const { opening, yaml, body } = splitFrontMatter(source);
  const closing = source.slice(opening.length + yaml.length, source.length - body.length);
  return opening + cleanFrontMatter(yaml, redact) + closing + redact(body);
}

/** For the lessons of a checkout or of the owner's home, archived ones and the generated files included. */
export function scrubLessons(root: string, redact: Redact, only = (_lesson: string) => true): void {
  const { knowledge, archive, libraries } = lessonPlaces(root);
  const changed = [knowledge, archive, libraries].flatMap((folder) =>
    filesIn(folder, (name) => name.endsWith('.md')).filter((file) => {
      const entries = splitEntries(readExact(file) ?? '', folder === libraries ? 'library' : 'project');
      return writeFile(file, entries.map((entry) => (only(entry) ? cleanLesson(entry, redact) : entry)).join(''));
    }),
  );
  if (changed.length > 0) refreshIndexes(root, { create: false });
}
