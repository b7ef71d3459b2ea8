import { setJsonValue } from '@/lib/base/files/edit-json';
import { configFile } from '@/lib/core/config/config';
import { requireKind } from '@/lib/core/pantry/kind';
import { withLock } from '@/lib/core/pantry/locks';
import { homePath, type Pantry } from '@/lib/core/pantry/pantry';

/** Turns a kind on ahead of its turn, or takes that back. A kind that unlocked by itself stays unlocked. */
export function setKindEnabled(pantry: Pantry, kind: string, enabled: boolean): void {
  const { id } = requireKind(pantry.kinds, kind);
  withLock(pantry, 'config', () => setJsonValue(configFile(homePath(pantry)), ['kinds', id, 'enabled'], enabled));
}
