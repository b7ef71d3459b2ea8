import type { Happening } from './store';

/** In a harness with no tool for skills, the agent uses one by reading its file. */
export function skillRead(file: string): Happening[] {
  const name = /([^\\/]+)[\\/]SKILL\.md$/.exec(file)?.[1];
  return name ? [{ type: 'skill', by: 'agent', name }] : [];
}
