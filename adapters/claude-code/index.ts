import path from 'node:path';
import type { HookedHarness } from '@/lib/harness/harness';
import { claudeCodeHome } from './home';
import { plugins } from './plugins';
import { rules } from './rules';
import { wire } from './wire';

export const claudeCode: HookedHarness = {
  id: 'claude-code',
  name: 'Claude Code',
  projectPlaces: { skills: ['.claude/skills'], commands: ['.claude/commands'] },
  userPlaces(machine) {
    const own = (name: string) => path.join(claudeCodeHome(machine), name);
    return { skills: [own('skills')], commands: [own('commands')] };
  },
  rules,
  plugins,
  permissions: {
    file: (scope) =>
      path.join(scope.project === null ? claudeCodeHome(scope) : path.join(scope.project, '.claude'), 'settings.json'),
    list: ['permissions', 'deny'],
    // Every release reads `:*`. Only later ones read ` *`.
    refusing: (words) => `Bash(${words.join(' ')}:*)`,
  },
  manualSkill: 'disable-model-invocation: true',
  launch: (prompt) => ['claude', prompt],
  wire,
  connector: async () => (await import('./connector')).connector,
  headless: async () => (await import('./headless')).headless,
  store: async () => (await import('./store')).store,
};
