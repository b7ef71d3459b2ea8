import { expect, test } from 'vitest';
import { smallPatch, smallReplacement } from './small-edit';

const FLIPPED = { change: '-draft: true\n+draft: false' };

test.each([
  { old_string: 'title: A\ndraft: true', new_string: 'title: A\ndraft: false' },
  { oldString: '  draft: true\r\n', newString: '  draft: false\r\n' },
  { edits: [{ oldText: 'draft: true', newText: 'draft: false' }] },
])('a replacement keeps only the lines that changed: %j', (input) => {
  expect(smallReplacement(input)).toEqual(FLIPPED);
});

test.each([
  '--- a/post.md\n+++ b/post.md\n@@ -1,2 +1,2 @@\n title: A\n-draft: true\n+draft: false\n',
  '*** Begin Patch\n*** Update File: post.md\n@@\n-draft: true\n+draft: false\n*** End Patch',
])('so does a patch: %j', (patch) => {
  expect(smallPatch(patch)).toEqual(FLIPPED);
});

test('nothing is kept of a larger edit, one beside a password, or a patch to several files', () => {
  expect(smallReplacement({ old_string: 'password:\n  a', new_string: 'password:\n  b' })).toEqual({});
  expect(smallReplacement({ old_string: 'a', new_string: 'b\nc\nd\ne' })).toEqual({});
  expect(smallReplacement({ old_string: 'a', new_string: 'b'.repeat(300) })).toEqual({});
  expect(smallPatch('*** Update File: a\n-x\n+y\n*** Update File: b\n-x\n+y')).toEqual({});
});
