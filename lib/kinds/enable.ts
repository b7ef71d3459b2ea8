import { configFile } from '../config/config';
import { setJsonValue } from '../files/edit-json';
import { withLock } from '../pantry/locks';
import { homePath, type Pantry } from '../pantry/pantry';
import { requireKind } from './kind';

/** Turns a kind on ahead of its turn, or takes that back. A kind that unlocked by itself stays unlocked. */
export function setKindEnabled(pantry: Pantry, kind: string, enabled: boolean): void {
  const { id } = requireKind(pantry.kinds, kind);
  withLock(pantry, 'config', () => setJsonValue(configFile(homePath(pantry)), ['kinds', id, 'enabled'], enabled));
}
