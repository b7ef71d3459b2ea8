import path from 'node:path';
import type { Harness } from '@/lib/harness/harness';
import { geminiCliHome } from './home';
import { wire } from './wire';

export const geminiCli: Harness = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  projectPlaces: { skills: ['.agents/skills', '.gemini/skills'], commands: ['.gemini/commands'], rules: ['GEMINI.md'] },
  userPlaces(machine) {
    const own = (name: string) => path.join(geminiCliHome(machine), name);
    return {
      skills: [path.join(machine.userHome, '.agents', 'skills'), own('skills')],
      commands: [own('commands')],
      rules: [own('GEMINI.md')],
    };
  },
  launch: (prompt) => ['gemini', '-i', prompt],
  wire,
  connector: async () => (await import('./connector')).connector,
  store: async () => (await import('./store')).store,
};
