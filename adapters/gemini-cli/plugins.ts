import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import { fieldsOf, textsOf } from '@/lib/harness/payload';
import { geminiCliHome } from './home';

/** A rule is `/a/folder/`, with `!` before it to switch off, and `*` after it for subfolders. The last that fits wins. */
function isEnabled(rules: readonly string[], folder: string): boolean {
  const here = path.posix.join('/', folder.replaceAll('\\', '/'), '/');
  const last = rules.findLast((rule) => {
    const place = rule.replace(/^!/, '');
    return place.endsWith('*') ? here.startsWith(place.slice(0, -1)) : here === place;
  });
  return !last?.startsWith('!');
}

/** Extensions are installed for the user. A project adds those that are switched on only there. */
export function plugins(scope: Scope): string[] {
  const { project, userHome, disk } = scope;
  const extensions = path.join(geminiCliHome(scope), 'extensions');
  const switches = disk.settings(path.join(extensions, 'extension-enablement.json'));
  const manifests = disk.find(extensions, '*/gemini-extension.json').filter((file) => {
    const rules = textsOf(...[fieldsOf(switches[String(disk.settings(file).name)]).overrides].flat());
    const isOnForUser = isEnabled(rules, userHome);
    return project === null ? isOnForUser : !isOnForUser && isEnabled(rules, project);
  });
  return manifests.map((file) => path.dirname(file));
}
