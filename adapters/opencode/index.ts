import path from 'node:path';
import type { Harness } from '@/lib/harness/harness';
import { opencodeHome } from './home';
import { wire } from './wire';

export const opencode: Harness = {
  id: 'opencode',
  name: 'OpenCode',
  projectPlaces: {
    skills: ['.agents/skills', '.opencode/skills', '.claude/skills'],
    commands: ['.opencode/commands'],
    rules: ['AGENTS.md'],
  },
  userPlaces(machine) {
    const own = (name: string) => path.join(opencodeHome(machine), name);
    return {
      skills: [path.join(machine.userHome, '.agents', 'skills'), own('skills')],
      commands: [own('commands')],
      rules: [own('AGENTS.md')],
    };
  },
  launch: (prompt) => ['opencode', '--prompt', prompt],
  wire,
  connector: async () => (await import('./connector')).connector,
  store: async () => (await import('./store')).store,
};
