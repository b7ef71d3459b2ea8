import path from 'node:path';
import type { Harness } from '@/lib/harness/harness';

const SKILLS = ['.agents/skills', '.cursor/skills', '.claude/skills', '.codex/skills'];
const COMMANDS = ['.cursor/commands'];
/** Cursor writes `globs: *.ts`, so a rule's front matter is often no valid YAML. */
const ALWAYS_APPLIED = /^---\n(?:(?!---).*\n)*?alwaysApply: *true\b/;

export const cursor: Harness = {
  id: 'cursor',
  name: 'Cursor',
  projectPlaces: { skills: SKILLS, commands: COMMANDS },
  userPlaces({ userHome }) {
    const inHome = (places: string[]) => places.map((place) => path.join(userHome, place));
    return { skills: inHome(SKILLS), commands: inHome(COMMANDS) };
  },
  rules({ project, disk }) {
    // The user's own rules are kept in their account, not in a file.
    if (project === null) return { targets: [] };
    const files = disk.find(path.join(project, '.cursor', 'rules'), '**/*.mdc');
    const always = files.filter((file) => ALWAYS_APPLIED.test(disk.text(file) ?? ''));
    return {
      targets: [path.join(project, 'AGENTS.md')],
      besides: [path.join(project, '.cursorrules'), ...always],
      sometimes: files.filter((file) => !always.includes(file)),
    };
  },
  shellMarkers: ['CURSOR_AGENT'],
  launch: (prompt) => ['cursor-agent', prompt],
  store: async () => (await import('./store')).store,
};
