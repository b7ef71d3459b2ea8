import path from 'node:path';
import { expect, test } from 'vitest';
import { remoteName } from './remote';

test.each([
  'https://example.com/acme/shop',
  'https://dev:p@ss@example.com/Acme/Shop.git/',
  'git@example.com:acme/shop.git',
  'git@example.com-work:acme/shop.git',
  'ssh://git@ssh.example.com:443/acme/shop.git',
  'git://example.com/acme/shop.git?token=1\r',
])('%j names the same remote as its other spellings', (url) => {
  expect(remoteName(url, '/srv/shop')).toBe('example.com/acme/shop');
});

test('a remote on disk goes by its path', () => {
  const [checkout, remote] = [path.resolve('/srv/app'), path.resolve('/srv/shop')];
  expect(['../shop/.git', `file://${remote}`].map((url) => remoteName(url, checkout))).toEqual([remote, remote]);
});
