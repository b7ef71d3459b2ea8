import path from 'node:path';
import { expandHome } from '@/lib/base/files/names';
import type { Scope } from '@/lib/harness/harness';
import { textsIn } from '@/lib/harness/payload';
import { firstOf, type RuleSources } from '@/lib/harness/rules';
import { configFolders, ignoresClaudeCode, opencodeHome } from './home';

/** The files that `instructions` names in the config. A relative glob is the project's, wherever it is set. */
function instructions(scope: Scope): string[] {
  const { project, disk, userHome } = scope;
  const namedIn = (folders: string[]) =>
    folders
      .flatMap((folder) => ['opencode.json', 'opencode.jsonc'].map((name) => path.join(folder, name)))
      .flatMap((file) => textsIn(disk.settings(file).instructions));
  const find = (glob: string) => {
    if (isRelative(glob)) return project === null ? [] : disk.find(project, glob);
    const file = expandHome(glob, userHome);
    return disk.find(path.dirname(file), path.basename(file));
  };
  const users = namedIn(configFolders(scope));
  if (project === null) return users.flatMap(find);
  return [...users.filter(isRelative), ...namedIn([project, path.join(project, '.opencode')])].flatMap(find);
}

const isRelative = (glob: string) => !glob.startsWith('~/') && !path.isAbsolute(glob);

export function rules(scope: Scope): RuleSources {
  const { project, env, userHome } = scope;
  const own = path.join(project ?? (env.OPENCODE_CONFIG_DIR || opencodeHome(scope)), 'AGENTS.md');
  const borrowed = path.join(project ?? path.join(userHome, '.claude'), 'CLAUDE.md');
  const targets = ignoresClaudeCode(scope, 'PROMPT') ? [own] : [own, borrowed];
  const deprecated = project === null ? [] : [path.join(project, 'CONTEXT.md')];
  return { targets, groups: firstOf([...targets, ...deprecated]), besides: instructions(scope) };
}
