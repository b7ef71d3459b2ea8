import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';

export function opencodeHome({ env, userHome }: Machine): string {
  return path.join(env.XDG_CONFIG_HOME || path.join(userHome, '.config'), 'opencode');
}

/** The user's config, skills and commands are read from each of these. */
export function configFolders(machine: Machine): string[] {
  const { OPENCODE_CONFIG_DIR } = machine.env;
  return [opencodeHome(machine), ...(OPENCODE_CONFIG_DIR ? [OPENCODE_CONFIG_DIR] : [])];
}

export function isOn({ env }: Machine, flag: string): boolean {
  return /^(1|true|yes|on)$/i.test(env[flag] ?? '');
}

/** OpenCode also reads Claude Code's rules and skills, unless it is told not to. */
export function ignoresClaudeCode(machine: Machine, part: 'PROMPT' | 'SKILLS'): boolean {
  return isOn(machine, 'OPENCODE_DISABLE_CLAUDE_CODE') || isOn(machine, `OPENCODE_DISABLE_CLAUDE_CODE_${part}`);
}
