import { loadTidySettings } from './settings';
import type { Site } from './site';

/** Long-lived branches, which are often fully merged and still in use. */
const ALWAYS = ['main', 'master', 'trunk', 'develop', 'dev', 'staging', 'production', 'gh-pages', 'release/*'];

function toPattern(name: string): RegExp {
  const literals = name
    .trim()
    .split('*')
    .map((part) => part.replace(/[^\w/]/g, '\\$&'));
  // On macOS and Windows, names that differ in case alone are one ref.
  return new RegExp(`^${literals.join('.*')}$`, 'i');
}

/** Tells the protected branches by the settings as they are now. */
export function protection({ pantry, project }: Site): (branch: string) => boolean {
  const patterns = [...ALWAYS, ...loadTidySettings(pantry, project).protected].map(toPattern);
  return (branch) => patterns.some((pattern) => pattern.test(branch));
}
