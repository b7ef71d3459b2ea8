import path from 'node:path';
import { literal } from '@/lib/base/regex';
import type { Location } from './locate';

/** The text with the project's own absolute path written as `.`, fit for a file in its repository. */
export function withRelativePaths(text: string, { checkout, project }: Pick<Location, 'checkout' | 'project'>): string {
  return [checkout, project]
    .filter((folder) => folder !== path.parse(folder).root)
    .reduce(
      (rest, folder) => rest.replace(new RegExp(`(?<![\\w.~])${literal(folder)}(?![\\w-]|\\.\\w)`, 'g'), '.'),
      text,
    );
}
