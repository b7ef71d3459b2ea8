import path from 'node:path';
import type { Scope } from '@/lib/harness/harness';
import { geminiCliHome } from './home';

/** Extensions are installed for the user alone. */
export function plugins(scope: Scope): string[] {
  if (scope.project !== null) return [];
  const manifests = scope.disk.find(path.join(geminiCliHome(scope), 'extensions'), '*/gemini-extension.json');
  return manifests.map((file) => path.dirname(file));
}
