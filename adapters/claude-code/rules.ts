import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import { fieldsOf } from '@/lib/harness/payload';
import type { RuleSources } from '@/lib/harness/rules';
import { claudeCodeHome } from './home';

const importDepth = 5;

/** A file in `rules` that lists `paths` is loaded only when one of them is read. */
function rulesFolder({ disk }: Scope, folder: string): Pick<RuleSources, 'besides' | 'sometimes'> {
  const files = disk.find(path.join(folder, 'rules'), '**/*.md');
  const sometimes = files.filter((file) => disk.settings(file).paths !== undefined);
  return { besides: files.filter((file) => !sometimes.includes(file)), sometimes };
}

function andAbove(folder: string): string[] {
  return path.dirname(folder) === folder ? [folder] : [folder, ...andAbove(path.dirname(folder))];
}

/** The "Project instructions" row of `/config`. By default, any `CLAUDE.md` at or above the project hides `AGENTS.md`. */
function instructionFiles(scope: Scope): unknown {
  const { pluginConfigs } = scope.disk.settings(path.join(claudeCodeHome(scope), 'settings.json'));
  return fieldsOf(fieldsOf(fieldsOf(pluginConfigs)['agents-md@builtin']).options).instructionFiles;
}

export function rules(scope: Scope): RuleSources {
  const { project } = scope;
  const home = claudeCodeHome(scope);
  const usersOwn = path.join(home, 'CLAUDE.md');
  if (project === null) return { targets: [usersOwn], importDepth, ...rulesFolder(scope, home) };

  const shared = (name: string, folder = project) => [path.join(folder, name), path.join(folder, '.claude', name)];
  const claude = andAbove(project)
    .flatMap((folder) => [...shared('CLAUDE.md', folder), path.join(folder, 'CLAUDE.local.md')])
    .filter((file) => file !== usersOwn);
  const mode = instructionFiles(scope);
  const agents = mode === 'claude-md' ? [] : andAbove(project).flatMap((folder) => shared('AGENTS.md', folder));
  return {
    targets: [...shared('CLAUDE.md'), ...shared('AGENTS.md')],
    groups: mode === 'claude-md-and-agents-md' ? [[...claude, ...agents]] : [claude, agents],
    importDepth,
    ...rulesFolder(scope, path.join(project, '.claude')),
  };
}
