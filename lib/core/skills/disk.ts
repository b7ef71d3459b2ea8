import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { orElse } from '@/lib/base/errors';
import { parseMarkdown } from '@/lib/base/files/front-matter';
import { matchesGlob } from '@/lib/base/files/glob';
import { parseJsonc } from '@/lib/base/files/jsonc';
import { readText, statIfExists } from '@/lib/base/files/text';
import { findFiles } from '@/lib/harness/discover';
import { fieldsOf } from '@/lib/harness/payload';
import type { Disk } from '@/lib/harness/rules';

const MAX_DEPTH = 6;

function parseSettings(text: string, file: string): unknown {
  if (/\.jsonc?$/.test(file)) return parseJsonc(text, file);
  if (file.endsWith('.toml')) return parseToml(text, { integersAsBigInt: 'asNeeded' });
  return parseMarkdown(text, file).frontMatter.toJS();
}

/** Like `disk.settings`, but it throws if the file is there and cannot be read. */
export function readSettings(file: string): Record<string, unknown> {
  return fieldsOf(parseSettings(readText(file) ?? '', file));
}

function find(folder: string, pattern: string): string[] {
  const [, base = '', glob = ''] = /^(.*?)([^/]*[*?{].*)?$/s.exec(pattern) ?? [];
  const top = path.join(folder, base);
  if (glob === '') return statIfExists(top)?.isFile() ? [top] : [];
  const { sources } = findFiles(top, {
    depth: glob.includes('**') ? MAX_DEPTH : glob.split('/').length - 1,
    matches: (name) => !name.startsWith('.') || path.basename(glob).startsWith('.'),
    enters: (name) => name !== 'node_modules' && !name.startsWith('.'),
  });
  return sources
    .map((source) => source.path)
    .filter((file) => matchesGlob(`/${glob}`, path.relative(top, file).replaceAll(path.sep, '/')));
}

/** These files are other programs'. One that cannot be read is of no use to its harness either. */
export const disk: Disk = {
  text: (file) => orElse(null, () => readText(file)),
  settings: (file) => orElse({}, () => readSettings(file)),
  find: (folder, glob) => orElse([], () => find(folder, glob)),
};
