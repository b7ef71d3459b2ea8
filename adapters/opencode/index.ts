import path from 'node:path';
import type { HookedHarness } from '@/lib/harness/harness';
import { configFolders, ignoresClaudeCode, isOn } from './home';
import { rules } from './rules';
import { wire } from './wire';

export const opencode: HookedHarness = {
  id: 'opencode',
  name: 'OpenCode',
  projectPlaces: {
    skills: ['.agents/skills', '.opencode/skills', '.opencode/skill', '.claude/skills'],
    commands: ['.opencode/commands', '.opencode/command'],
  },
  userPlaces(machine) {
    const own = (...names: string[]) =>
      configFolders(machine).flatMap((folder) => names.map((name) => path.join(folder, name)));
    const borrowed = (folder: string) =>
      isOn(machine, 'OPENCODE_DISABLE_EXTERNAL_SKILLS') ? [] : [path.join(machine.userHome, folder, 'skills')];
    return {
      skills: [
        ...borrowed('.agents'),
        ...own('skills', 'skill'),
        ...(ignoresClaudeCode(machine, 'SKILLS') ? [] : borrowed('.claude')),
      ],
      commands: own('commands', 'command'),
    };
  },
  rules,
  launch: (prompt) => ['opencode', '--prompt', prompt],
  wire,
  connector: async () => (await import('./connector')).connector,
  headless: async () => (await import('./headless')).headless,
  store: async () => (await import('./store')).store,
};
