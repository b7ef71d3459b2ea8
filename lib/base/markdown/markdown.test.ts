import { expect, test } from 'vitest';
import { markdownLines, splitFrontMatter } from './split';
import { codeBlocksIn } from './tree';

test.each([
  ['---\na: 1\n---\ntext\n---\n', 'a: 1\n', 'text\n---\n'],
  ['\uFEFF\r\n--- \r\na: 1\r\n--- \r\ntext', 'a: 1\r\n', 'text'],
  ['---\n---', '', ''],
  ['---\na: 1\n----\nb: --- x\n---\n', 'a: 1\n----\nb: --- x\n', ''],
  ['---\nnever closed', '', '---\nnever closed'],
  ['text\n---\na: 1\n---\n', '', 'text\n---\na: 1\n---\n'],
])('the front matter of %j', (text, yaml, body) => {
  expect(splitFrontMatter(text)).toMatchObject({ yaml, body });
});

test.each([
  ['a\n```sh\nx\n```\nb', 'x'],
  ['a\n~~~\n```\nx\n~~~\nb', '```\nx'],
  ['a\n````md\n```\nx\n```\n````\nb', '```\nx\n```'],
  ['a\nb\n```\nx', 'x'],
])('the splitter and the parser agree on the code in %j', (text, code) => {
  const linesOf = (place: string) => markdownLines(text).flatMap((line) => (line.place === place ? line.text : []));
  expect([codeBlocksIn(text), linesOf('code').join('\n')]).toEqual([[code], code]);
  expect(linesOf('body')).toEqual(['a', 'b']);
});
