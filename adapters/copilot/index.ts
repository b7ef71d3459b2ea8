// The CLI and the chat in VS Code. A place is named only if both look there.
import path from 'node:path';
import type { Harness } from '@/lib/harness/harness';
import { copilotHome } from './home';

export const copilot: Harness = {
  id: 'copilot',
  name: 'GitHub Copilot',
  projectPlaces: { skills: ['.agents/skills', '.github/skills', '.claude/skills'], commands: [] },
  userPlaces: (machine) => ({
    skills: [path.join(machine.userHome, '.agents', 'skills'), path.join(copilotHome(machine), 'skills')],
    commands: [],
  }),
  rules(scope) {
    const { project, disk } = scope;
    const folder = project === null ? copilotHome(scope) : path.join(project, '.github');
    const own = path.join(folder, 'copilot-instructions.md');
    const files = disk.find(path.join(folder, 'instructions'), '**/*.instructions.md');
    const always = files.filter((file) => /^\*\*(\/\*)?$/.test(String(disk.settings(file).applyTo)));
    return {
      targets: project === null ? [own] : [path.join(project, 'AGENTS.md'), own, path.join(project, 'CLAUDE.md')],
      besides: always,
      sometimes: files.filter((file) => !always.includes(file)),
    };
  },
  shellMarkers: ['COPILOT_CLI', 'COPILOT_AGENT'],
  launch: (prompt) => ['copilot', '--interactive', prompt],
  store: async () => (await import('./store')).store,
};
