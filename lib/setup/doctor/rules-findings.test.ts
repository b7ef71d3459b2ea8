import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Workplace } from '@/e2e/support/workplace';
import { OPERATING_CARD } from '@/lib/tasks/contract/card';
import { pendingSteps } from '../connect/pending';
import { requireHarnesses } from '../connect/site';
import { examineGit } from './git-version';
import { examineRules } from './rules-findings';

const OWN = '- Be brief.\n';
const CARD = `<!-- pantry-signals: operating card -->\n${OPERATING_CARD}<!-- /pantry-signals -->\n`;

function findings(id: string, files: Record<string, string>, wantsCard = false): string[] {
  const place = new Workplace();
  for (const [name, text] of Object.entries(files)) place.write(name, text);
  const { pantry } = place.sandbox;
  const [harness] = requireHarnesses(pantry, [id]);
  return examineRules(pantry, place.project, harness, wantsCard).map(({ detail, fix }) =>
    fix ? `${detail}: ${fix}` : detail,
  );
}

test('doctor names the rules files that are read, and one that is hidden', () => {
  expect(findings('claude-code', { 'AGENTS.md': OWN, 'CLAUDE.md': '- Use pnpm.\n' })).toEqual([
    'reads CLAUDE.md',
    'AGENTS.md is not read, because CLAUDE.md hides it: Add "Read and follow @AGENTS.md as well." to CLAUDE.md.',
  ]);
  expect(findings('claude-code', { 'AGENTS.md': OWN, 'CLAUDE.md': CARD })[1]).toContain('Run "pantry-signals init"');
});

test('a hidden file loses nothing if it is imported or copied', () => {
  expect(findings('claude-code', { 'AGENTS.md': OWN, 'CLAUDE.md': '@AGENTS.md' })).toEqual([
    'reads CLAUDE.md, AGENTS.md',
  ]);
  expect(findings('claude-code', { 'AGENTS.md': `# Agents\n${OWN}`, 'CLAUDE.md': OWN })).toEqual(['reads CLAUDE.md']);
});

test('doctor names a guide that nothing leads to, and a card that is not read', () => {
  expect(findings('codex', { 'AGENTS.md': CARD, 'AGENTS.override.md': OWN, 'VOICE.md': OWN }, true)).toEqual([
    'reads AGENTS.override.md',
    expect.stringMatching(/^VOICE\.md is not read/),
    expect.stringMatching(/^no file that is read has the operating card/),
  ]);
});

test('rules that are cut short are a step for the owner', async () => {
  const place = new Workplace();
  place.write('AGENTS.md', 'x'.repeat(40_000));
  expect(await pendingSteps(place.sandbox.pantry, place.location, ['codex'])).toContainEqual(
    expect.objectContaining({ what: expect.stringContaining('only the first 32,768 of the 40,000 bytes') }),
  );
});

test.skipIf(process.platform === 'win32').each([
  ['2.9.5', 'fault'],
  ['2.28.1', 'fault'],
  ['2.29.0', 'ok'],
  ['2.39.3 (Apple Git-146)', 'ok'],
])('git %s is reported as: %s', async (version, status) => {
  const { sandbox, project } = new Workplace();
  const git = sandbox.write('bin/git', `#!/bin/sh\necho 'git version ${version}'\n`);
  fs.chmodSync(git, 0o755);
  expect(await examineGit({ cwd: project, env: { PATH: path.dirname(git) } })).toMatchObject({ status });
});
