import path from 'node:path';
import { expect, test } from 'vitest';
import { isLocalPath } from './names';

test("one system's path is not local to the other", () => {
  const files = ['/home/dev/shop', 'C:\\dev\\shop', '\\\\server\\shop', 'shop'];
  expect(files.map((file) => isLocalPath(file, path.posix))).toEqual([true, false, false, false]);
  expect(files.map((file) => isLocalPath(file, path.win32))).toEqual([false, true, true, false]);
});
