import path from 'node:path';
import type { Harness } from '@/lib/harness/harness';
import { firstOf } from '@/lib/harness/rules';
import { piHome } from './home';

export const pi: Harness = {
  id: 'pi',
  name: 'pi',
  projectPlaces: { skills: ['.agents/skills', '.pi/skills'], commands: ['.pi/prompts'] },
  userPlaces(machine) {
    const own = (name: string) => path.join(piHome(machine), name);
    return { skills: [path.join(machine.userHome, '.agents', 'skills'), own('skills')], commands: [own('prompts')] };
  },
  rules(scope) {
    const { project } = scope;
    const named = (...names: string[]) => names.map((name) => path.join(project ?? piHome(scope), name));
    return {
      targets: named('AGENTS.md', 'CLAUDE.md', 'AGENTS.override.md'),
      groups: firstOf(named('AGENTS.override.md', 'AGENTS.md', 'CLAUDE.md')),
      besides: named(project === null ? 'APPEND_SYSTEM.md' : '.pi/APPEND_SYSTEM.md'),
    };
  },
  shellMarkers: ['PI_CODING_AGENT'],
  launch: (prompt) => ['pi', prompt],
  store: async () => (await import('./store')).store,
};
