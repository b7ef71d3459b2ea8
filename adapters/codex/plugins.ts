import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import { fieldsOf } from '@/lib/harness/payload';
import { codexHome } from './home';

/** The config lists each as `name@marketplace`, and the cache holds it as `marketplace/name/version`. */
export function plugins(scope: Scope): string[] {
  if (scope.project !== null) return [];
  const home = codexHome(scope);
  const listed = fieldsOf(scope.disk.settings(path.join(home, 'config.toml')).plugins);
  return Object.entries(listed).flatMap(([key, plugin]) => {
    if (fieldsOf(plugin).enabled === false) return [];
    const [name = '', marketplace = ''] = key.split('@');
    const skills = scope.disk.find(path.join(home, 'plugins', 'cache', marketplace, name), '*/skills/*/SKILL.md');
    const versions = skills.map((file) => path.resolve(file, '../../..'));
    // Codex loads `local`, or else the highest version.
    return versions.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).slice(-1);
  });
}
