import path from 'node:path';
import { checksum, slugify } from '@/lib/base/files/names';

/** What a project's folders in the data folder are called. Two projects of one name get different ones. */
export function projectFolderName(project: string): string {
  return `${slugify(path.basename(project)) || 'project'}-${checksum(project)}`;
}
