import path from 'node:path';
import type { HookedHarness } from '@/lib/harness/harness';
import { codexHome } from './home';
import { plugins } from './plugins';
import { rules } from './rules';
import { wire } from './wire';

export const codex: HookedHarness = {
  id: 'codex',
  name: 'Codex',
  projectPlaces: { skills: ['.agents/skills', '.codex/skills'], commands: [] },
  userPlaces(machine) {
    const own = (name: string) => path.join(codexHome(machine), name);
    return {
      skills: [path.join(machine.userHome, '.agents', 'skills'), own('skills')],
      commands: [own('prompts')],
    };
  },
  rules,
  plugins,
  permissions: {
    file: (scope) =>
      path.join(scope.project === null ? codexHome(scope) : path.join(scope.project, '.codex'), 'rules/default.rules'),
    refusing: (words) => `prefix_rule(pattern=${JSON.stringify(words)}, decision="forbidden")`,
  },
  launch: (prompt) => ['codex', prompt],
  wire,
  connector: async () => (await import('./connector')).connector,
  headless: async () => (await import('./headless')).headless,
  store: async () => (await import('./store')).store,
};
