import path from 'node:path';
import type { HookedHarness } from '@/lib/harness/harness';
import { geminiCliHome } from './home';
import { plugins } from './plugins';
import { rules } from './rules';
import { wire } from './wire';

export const geminiCli: HookedHarness = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  projectPlaces: { skills: ['.agents/skills', '.gemini/skills'], commands: ['.gemini/commands'] },
  userPlaces(machine) {
    const own = (name: string) => path.join(geminiCliHome(machine), name);
    return {
      skills: [path.join(path.dirname(geminiCliHome(machine)), '.agents', 'skills'), own('skills')],
      commands: [own('commands')],
    };
  },
  rules,
  plugins,
  launch: (prompt) => ['gemini', '-i', prompt],
  wire,
  connector: async () => (await import('./connector')).connector,
  headless: async () => (await import('./headless')).headless,
  store: async () => (await import('./store')).store,
};
