import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { editorFolder, pathOfUri, windowFolder } from './editors';

test.each([
  ['darwin', {}, '/me/Library/Application Support/Code/User'],
  ['linux', {}, '/me/.config/Code/User'],
  ['linux', { XDG_CONFIG_HOME: '/settings' }, '/settings/Code/User'],
  ['win32', {}, '/me/AppData/Roaming/Code/User'],
  ['win32', { APPDATA: '/roaming' }, '/roaming/Code/User'],
])("an editor's folder on %s with %o", (platform, env, folder) => {
  expect(editorFolder({ env, userHome: '/me' }, 'Code', platform)).toBe(path.normalize(folder));
});

test.each([
  ['file:///Users/dev/my%20caf%C3%A9', '/Users/dev/my café'],
  ['file:///c%3A/Users/dev/shop', 'C:\\Users\\dev\\shop'],
  ['file://server/share/shop', '\\\\server\\share\\shop'],
  ['vscode-remote://wsl%2Bubuntu/home/dev/shop', '/home/dev/shop'],
  ['vscode-vfs://github/dev/shop', undefined],
])('%s is the path %s', (uri, file) => {
  expect(pathOfUri(uri)).toBe(file);
});

test('a window with several folders belongs to the first', () => {
  const sandbox = new Sandbox();
  const inHome = (file: string) => path.join(sandbox.userHome, file);
  sandbox.write('work/all.code-workspace', '\ufeff{ // both\r\n"folders": [{"path": "../shop"}, {"path": "blog"},]}');
  sandbox.write(
    'window/workspace.json',
    JSON.stringify({ workspace: pathToFileURL(inHome('work/all.code-workspace')) }),
  );
  expect(windowFolder(inHome('window'))).toBe(inHome('shop'));
  expect(windowFolder(inHome('none'))).toBeUndefined();
});
