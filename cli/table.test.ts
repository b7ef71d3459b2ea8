import { expect, test } from 'vitest';
import { table } from './table';

test('columns line up on the screen, whatever the script', () => {
  const rows = ['在庫管理', 'shop', '🚀', 'cafe\u0301'].map((name) => [name, '1']);
  expect(table(['name', 'n'], rows).slice(1)).toEqual([
    '在庫管理  1',
    'shop      1',
    '🚀        1',
    'cafe\u0301      1',
  ]);
});
