import path from 'node:path';
import { expandHome } from '@/lib/base/files/names';

/** The files that a rules file names as `@path`. In code or a comment that is no import. */
export function importsOf(file: string, text: string, userHome: string): string[] {
  const prose = text.replace(/^```[\s\S]*?^```|<!--[\s\S]*?-->|`[^`\n]*`/gm, '');
  return [...prose.matchAll(/(?<!\S)@((?:\\ |[^\s#])+)/g)].map(([, written = '']) => {
    const name = written.replaceAll('\\ ', ' ');
    return name.startsWith('~/') ? expandHome(name, userHome) : path.resolve(path.dirname(file), name);
  });
}
