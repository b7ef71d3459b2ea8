import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import { fieldsOf, textsOf } from '@/lib/harness/payload';
import { claudeCodeHome } from './home';

/** The installed plugins that this scope's own settings switch on. */
export function plugins(scope: Scope): string[] {
  const { project, disk } = scope;
  const home = claudeCodeHome(scope);
  const settings =
    project === null
      ? [path.join(home, 'settings.json')]
      : ['settings.json', 'settings.local.json'].map((name) => path.join(project, '.claude', name));
  const switches = new Map(settings.flatMap((file) => Object.entries(fieldsOf(disk.settings(file).enabledPlugins))));
  const installed = fieldsOf(disk.settings(path.join(home, 'plugins', 'installed_plugins.json')).plugins);
  return [...switches].flatMap(([id, isOn]) => {
    // The list's first format has one install for each plugin, and its second has one for each scope.
    const installs = [installed[id]].flat().map(fieldsOf);
    const [own, usersOwn] = [project, undefined].map((folder) => installs.find((one) => one.projectPath === folder));
    return isOn ? textsOf((own ?? usersOwn ?? installs[0])?.installPath) : [];
  });
}
