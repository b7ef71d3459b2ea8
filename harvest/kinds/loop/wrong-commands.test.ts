import path from 'node:path';
import { expect, test } from 'vitest';
import { passed } from '@/e2e/support/lessons';
import { Timeline } from '@/e2e/support/timeline';

async function proposalsWith(rules: string) {
  const timeline = new Timeline();
  const files = { 'AGENTS.md': rules, 'package.json': '{"scripts":{"test":"vitest run"}}', 'pnpm-lock.yaml': '' };
  for (const [file, text] of Object.entries(files)) timeline.sandbox.write(path.join(timeline.project, file), text);
  await timeline.repeat(3, ['ok', passed('pnpm test')]);
  return timeline.harvest();
}

test.each([
  ['Run `npm test` first.\n', 'npm test', 'Run `pnpm test` first.'],
  ['```sh\nmake test # all\n```\n', 'make test', 'pnpm test # all'],
])('%j is corrected', async (rules, named, after) => {
  expect(await proposalsWith(rules)).toMatchObject([
    { title: `Fix AGENTS.md: "${named}" should be "pnpm test"`, change: { type: 'edit', after } },
  ]);
});

test.each([
  'Run `pnpm run test`.',
  'Never run `npm test`.',
  '```sh\ncd tools/old\nnpm test\n```',
  'Run `npm run lint`.',
])('%j is left alone', async (rules) => {
  expect(await proposalsWith(rules)).toEqual([]);
});
