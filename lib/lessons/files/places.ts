import path from 'node:path';
import { isInside } from '@/lib/base/files/names';
import type { Machine } from '@/lib/harness/harness';

/** The `.ai` folder of a checkout, or of the owner's home. */
export function lessonPlaces(root: string) {
  const folder = path.join(root, '.ai');
  return {
    folder,
    knowledge: path.join(folder, 'knowledge'),
    archive: path.join(folder, 'archive'),
    libraries: path.join(folder, 'libs'),
    guides: path.join(folder, 'guides'),
    index: path.join(folder, 'index.md'),
    attributes: path.join(folder, '.gitattributes'),
    triggers: path.join(folder, 'triggers.yaml'),
  };
}

/** The checkout or home that a file in `knowledge` or `archive` belongs to. */
export function rootOf(file: string): string {
  return path.dirname(path.dirname(path.dirname(file)));
}

/** A file as people name it: relative to the checkout, or starting with `~/`. */
export function shownPath({ userHome }: Machine, checkout: string, file: string): string {
  const under = (folder: string) => path.relative(folder, file).split(path.sep).join('/');
  if (isInside(checkout, file) && checkout !== userHome) return under(checkout);
  return isInside(userHome, file) ? `~/${under(userHome)}` : file;
}
