// pi stores a skill or a prompt template that the owner calls only as what it expands to.
import path from 'node:path';
import { typed } from '@/lib/harness/happenings';
import type { Machine } from '@/lib/harness/harness';
import type { Happening } from '@/lib/harness/store';
import { readTemplates, type Template, unexpanded } from '@/lib/harness/templates';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { piHome } from './home';

const SKILL_CALL = /^<skill name="([^"]+)" location="[^"]*">\n[\s\S]*?\n<\/skill>(?:\n\n([\s\S]+))?$/;
/** The files named with `@` on the command line come first, whole. */
const ATTACHED_FILES = /^(?:<file name="[^"]*">[\s\S]*?<\/file>\n)+/;
const PLACEHOLDER = /\$ARGUMENTS|\$@|\$\d+|\$\{[\d@][^}]*\}/;

export function templatesIn(cwd: string | undefined, machine: Machine): Template[] {
  const folders = [...(cwd ? [path.join(cwd, '.pi')] : []), piHome(machine)];
  return folders.flatMap((folder) =>
    readTemplates(path.join(folder, 'prompts'), { extension: '.md', placeholder: PLACEHOLDER }),
  );
}

export function fromUserText(text: string, templates: readonly Template[]): Happening[] {
  const [, name, words = ''] = SKILL_CALL.exec(text) ?? [];
  if (name) return [...typed(`/skill:${name} ${words}`.trim(), true), { type: 'skill', by: 'owner', name }];
  return typed(withoutWrappers(unexpanded(text.replace(ATTACHED_FILES, ''), templates)));
}
