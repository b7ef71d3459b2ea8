// VS Code and the editors made from it keep their data, and name a window's folder, in the same way.
import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { ifValid } from './happenings';
import type { Machine } from './harness';

const text = ifValid(z.string());
const windowSchema = z.object({ folder: text, workspace: text });
const workspaceFileSchema = z.object({ folders: ifValid(z.array(z.object({ path: text, uri: text }))) });

/** The folder that holds an editor's `globalStorage` and `workspaceStorage`. */
export function editorFolder({ env, userHome }: Machine, name: string, platform: string = process.platform): string {
  if (platform === 'darwin') return path.join(userHome, 'Library', 'Application Support', name, 'User');
  if (platform === 'win32') return path.join(env.APPDATA || path.join(userHome, 'AppData', 'Roaming'), name, 'User');
  return path.join(env.XDG_CONFIG_HOME || path.join(userHome, '.config'), name, 'User');
}

/** These editors write `C:\shop` as `/c:/shop` or `c:\shop`. */
export function nativePath(file: string): string {
  const [, drive, rest = ''] = /^\/?([a-z]):([\\/].*)$/is.exec(file) ?? [];
  return drive ? `${drive.toUpperCase()}:${rest.replaceAll('/', '\\')}` : file;
}

/** For a remote window, the path on the remote machine. */
export function pathOfUri(uri: string): string | undefined {
  const [, scheme, host, encoded] = /^(file|vscode-remote):\/\/([^/]*)(\/[^?#]*)/.exec(uri) ?? [];
  if (encoded === undefined) return undefined;
  const file = decodeURIComponent(encoded);
  return scheme === 'file' && host ? `\\\\${host}${file.replaceAll('/', '\\')}` : nativePath(file);
}

/** The folder of the window whose data lies in `storage`; of several, the first. Throws if what tells cannot be read. */
export function windowFolder(storage: string): string | undefined {
  const { folder, workspace } = readJson(path.join(storage, 'workspace.json'), windowSchema) ?? {};
  if (folder) return pathOfUri(folder);
  const file = workspace && pathOfUri(workspace);
  if (!file) return undefined;
  const [first] = readJson(file, workspaceFileSchema)?.folders ?? [];
  return first?.path ? path.resolve(file, '..', first.path) : pathOfUri(first?.uri ?? '');
}
