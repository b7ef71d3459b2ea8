import path from 'node:path';
import type { Harness } from '@/lib/harness/harness';
import { dshHome } from './home';
import { wire } from './wire';

export const dsh: Harness = {
  id: 'dsh',
  name: 'DSH',
  projectPlaces: { skills: ['.agents/skills', '.dsh/skills'], commands: [], rules: ['AGENTS.md'] },
  userPlaces(machine) {
    const own = (name: string) => path.join(dshHome(machine), name);
    return {
      skills: [path.join(machine.userHome, '.agents', 'skills'), own('skills')],
      commands: [],
      rules: [own('AGENTS.md')],
    };
  },
  launch: (prompt) => ['dsh', '--profile', 'headless', prompt],
  wire,
  connector: async () => (await import('./connector')).connector,
  store: async () => (await import('./store')).store,
};
