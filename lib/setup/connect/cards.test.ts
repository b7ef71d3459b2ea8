import fs from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { filesUnder } from '@/e2e/support/timeline';
import { Workplace } from '@/e2e/support/workplace';
import { OPERATING_CARD } from '@/lib/tasks/contract/card';
import { connect } from './connect';
import { disconnect } from './disconnect';

const OWN = '# Shop\n\n- Be brief.\n';
const CARD = `<!-- pantry-signals: operating card -->\n${OPERATING_CARD}<!-- /pantry-signals -->\n`;
const BOTH = `${OWN}\n${CARD}`;

let place: Workplace;
beforeEach(() => {
  place = new Workplace();
});

const init = (...harnesses: string[]) => connect(place.sandbox.pantry, place.location, { harnesses, card: true });
const uninstall = () => disconnect(place.sandbox.pantry, place.location);
const rulesFiles = () =>
  Object.fromEntries(Object.entries(filesUnder(place.project)).filter(([name]) => /^(AGENTS|CLAUDE)/.test(name)));

function write(files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) place.write(name, text);
}

test.each<[string[], Record<string, string>, Record<string, string>]>([
  [['claude-code', 'codex'], {}, { 'AGENTS.md': CARD, 'CLAUDE.md': CARD }],
  [['claude-code'], { 'AGENTS.md': OWN }, { 'AGENTS.md': BOTH }],
  [['opencode'], { 'CLAUDE.md': OWN }, { 'CLAUDE.md': BOTH }],
  [['claude-code', 'codex'], { 'AGENTS.md': OWN, 'CLAUDE.md': '@AGENTS.md\n' }, { 'AGENTS.md': BOTH }],
  [['codex'], { 'AGENTS.md': OWN, 'AGENTS.override.md': OWN }, { 'AGENTS.override.md': BOTH }],
  [['codex'], { 'CLAUDE.md': OWN }, { 'AGENTS.md': `Read and follow @CLAUDE.md as well.\n\n${CARD}` }],
  [['codex'], { 'AGENTS.md': 'x'.repeat(32_000) }, {}],
])('the card for %j is written once where it is read, and taken back (case %#)', async (harnesses, files, changed) => {
  write(files);
  await init(...harnesses);
  expect(rulesFiles()).toEqual({ ...files, ...changed });
  expect((await init(...harnesses)).changes).toEqual([]);
  await uninstall();
  expect(rulesFiles()).toEqual(files);
});

test.each<[string[], Record<string, string>, Record<string, string>]>([
  [['claude-code'], { 'AGENTS.md': OWN, 'CLAUDE.md': CARD }, { 'AGENTS.md': BOTH }],
  [
    ['codex', 'opencode'],
    { 'AGENTS.md': CARD, 'CLAUDE.md': BOTH },
    { 'AGENTS.md': `Read and follow @CLAUDE.md as well.\n\n${CARD}`, 'CLAUDE.md': BOTH },
  ],
  [['opencode'], { 'AGENTS.md': CARD, 'CLAUDE.md': OWN }, { 'CLAUDE.md': BOTH }],
  [
    ['claude-code', 'codex'],
    { 'AGENTS.md': BOTH, 'CLAUDE.md': `@AGENTS.md\n\n${CARD}` },
    { 'AGENTS.md': BOTH, 'CLAUDE.md': '@AGENTS.md\n' },
  ],
])('for %j, init mends a card that hides rules or is read twice', async (harnesses, files, mended) => {
  write(files);
  await init(...harnesses);
  expect(rulesFiles()).toEqual(mended);
});

test('uninstall takes back a card that the owner has since hidden', async () => {
  write({ 'AGENTS.md': OWN });
  await init('claude-code');
  write({ 'CLAUDE.md': OWN });
  await uninstall();
  expect(rulesFiles()).toEqual({ 'AGENTS.md': OWN, 'CLAUDE.md': OWN });
});

test("a card that only a teammate's harness reads is left alone", async () => {
  write({ 'AGENTS.md': BOTH, 'CLAUDE.md': OWN });
  await init('claude-code');
  await uninstall();
  expect(rulesFiles()).toEqual({ 'AGENTS.md': BOTH, 'CLAUDE.md': OWN });
});

test("a name in a repository's settings cannot lead the card out of the project", async () => {
  const outside = place.sandbox.write(place.path('../notes.md'), OWN);
  write({ '.gemini/settings.json': '{"context": {"fileName": "../notes.md"}}' });
  await init('gemini-cli');
  expect([fs.readFileSync(outside, 'utf8'), place.read('GEMINI.md')]).toEqual([OWN, CARD]);
});
