import { expect, test } from 'vitest';
import { patchedFiles } from './patch';

const PATCH = `*** Begin Patch
*** Update File: a.md
*** Move to: b.md
@@
 *** Add File: quoted.md
+new
*** Delete File: c d.md
*** End Patch`;

test.each([PATCH, PATCH.replace(/^/gm, '  '), PATCH.replaceAll('\n', '\r\n')])('the files of %j', (patch) => {
  expect(patchedFiles(patch)).toEqual(['a.md', 'b.md', 'c d.md']);
});
