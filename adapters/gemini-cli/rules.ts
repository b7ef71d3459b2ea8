import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import { fieldsOf, textsIn } from '@/lib/harness/payload';
import type { RuleSources } from '@/lib/harness/rules';
import { geminiCliHome } from './home';

/** `context.fileName` adds names to `GEMINI.md`, and every one that exists is loaded. */
export function rules(scope: Scope): RuleSources {
  const { project, disk } = scope;
  const home = geminiCliHome(scope);
  const configured = [...(project === null ? [] : [path.join(project, '.gemini')]), home]
    .map((folder) => fieldsOf(disk.settings(path.join(folder, 'settings.json')).context).fileName)
    .find((names) => names !== undefined);
  return {
    targets: [...textsIn(configured), 'GEMINI.md'].map((name) => path.join(project ?? home, name)),
    importDepth: 5,
  };
}
