import path from 'node:path';
import type { HookedHarness } from '@/lib/harness/harness';
import { dshHome } from './home';
import { rules } from './rules';
import { wire } from './wire';

export const dsh: HookedHarness = {
  id: 'dsh',
  name: 'DSH',
  projectPlaces: { skills: ['.agents/skills', '.dsh/skills'], commands: [] },
  userPlaces(machine) {
    const own = (name: string) => path.join(dshHome(machine), name);
    const agentsHome = machine.env.DSH_AGENTS_HOME || path.join(machine.userHome, '.agents');
    return {
      skills: [path.join(agentsHome, 'skills'), own('skills')],
      commands: [],
    };
  },
  rules,
  launch: (prompt) => ['dsh', '--profile', 'headless', prompt],
  wire,
  connector: async () => (await import('./connector')).connector,
  store: async () => (await import('./store')).store,
};
