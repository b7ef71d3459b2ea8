import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { filesUnder, Timeline } from '@/e2e/support/timeline';
import { findChange } from '@/lib/scores/effect/find-change';
import { promptFor } from '@/lib/signals/prompt/prompt';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { savePlan } from '@/lib/signals/proposals/plan-store';
import { decide } from '@/lib/signals/proposals/verdict';
import { applyProposal } from './apply';
import { previewApply } from './preview';
import { undoApply } from './undo';

const CORRECTION = "Don't use default exports";
const RULE = `- ${CORRECTION}.\n`;
const OWN = '# Rules\n\n- Be brief.\n';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const apply = (id: string) => applyProposal(timeline.pantry, previewApply(timeline.pantry, id));

function write(files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) timeline.sandbox.write(path.join(timeline.project, name), text);
}

function projectFiles(): Record<string, string> {
  const { 'README.md': _, ...files } = filesUnder(timeline.project);
  return files;
}

/** Says `text` in three sessions of each harness, or for a user-wide proposal in three projects. */
async function propose(text: string, harnesses: string[], { userWide = false } = {}) {
  const folders = ['a', 'b', 'c'].map((name) => (userWide ? timeline.sandbox.makeRepository(name) : timeline.project));
  for (const harness of harnesses) for (const cwd of folders) await timeline.session([text], { harness, cwd });
  const proposal = (await timeline.harvest()).find(({ evidence }) =>
    evidence.some(({ quote }) => text.includes(quote)),
  );
  if (!proposal) throw new Error(`"${text}" was not proposed.`);
  return proposal;
}

describe('a rule in a project', () => {
  const gemini = { '.gemini/settings.json': '{"context": {"fileName": ["AGENTS.md"]}}' };
  test.each<[string[], Record<string, string>, string[]]>([
    [['claude-code'], { 'AGENTS.md': OWN }, ['AGENTS.md']],
    [['claude-code', 'codex'], { 'AGENTS.md': OWN }, ['AGENTS.md']],
    [['claude-code', 'codex'], { 'AGENTS.md': OWN, 'CLAUDE.md': '@AGENTS.md\n' }, ['AGENTS.md']],
    [['claude-code', 'codex'], { 'AGENTS.md': OWN, '.claude/CLAUDE.md': 'See @../AGENTS.md\n' }, ['AGENTS.md']],
    [
      ['claude-code', 'codex'],
      { 'AGENTS.md': OWN, 'CLAUDE.md': `\`@AGENTS.md\`\n\n${OWN}` },
      ['AGENTS.md', 'CLAUDE.md'],
    ],
    [['opencode'], { 'CLAUDE.md': OWN }, ['CLAUDE.md']],
    [['dsh'], { 'CLAUDE.md': OWN }, ['CLAUDE.md']],
    [['codex'], { 'AGENTS.md': OWN, 'AGENTS.override.md': OWN }, ['AGENTS.override.md']],
    [['gemini-cli'], { 'AGENTS.md': OWN, ...gemini }, ['AGENTS.md']],
  ])('for %j, among %j, goes to %j', async (harnesses, files, written) => {
    write(files);
    apply((await propose(CORRECTION, harnesses)).id);
    expect(projectFiles()).toEqual({
      ...files,
      ...Object.fromEntries(written.map((name) => [name, files[name] + RULE])),
    });
  });

  test('leads on to the file that it has to hide, and takes that back with it', async () => {
    write({ 'CLAUDE.md': OWN });
    const { id } = await propose(CORRECTION, ['codex', 'opencode']);
    apply(id);
    expect(projectFiles()['AGENTS.md']).toBe(`Read and follow @CLAUDE.md as well.\n\n# Rules\n\n${RULE}`);
    const second = await propose('Never use the any type', ['codex']);
    apply(second.id);
    undoApply(timeline.pantry, id);
    expect(projectFiles()['AGENTS.md']).toBe(`Read and follow @CLAUDE.md as well.\n\n# Rules\n\n${second.draft}`);
    undoApply(timeline.pantry, second.id);
    expect(projectFiles()).toEqual({ 'CLAUDE.md': OWN });
  });

  test('is refused past the 32 KiB that Codex reads, until that limit is raised', async () => {
    const full = OWN + 'x'.repeat(32 * 1024 - OWN.length - 10);
    write({ 'AGENTS.md': full });
    const { id } = await propose(CORRECTION, ['codex']);
    expect(() => apply(id)).toThrow(/Codex reads only the first 32,768 .* raise project_doc_max_bytes/);
    expect(projectFiles()).toEqual({ 'AGENTS.md': full });
    timeline.sandbox.write('.codex/config.toml', 'project_doc_max_bytes = 65536\n');
    apply(id);
    expect(projectFiles()['AGENTS.md']).toContain(RULE);
  });
});

describe('a user-wide change', () => {
  const target = async (text: string, harness: string) => {
    const { id } = await propose(text, [harness], { userWide: true });
    return previewApply(timeline.pantry, id).files.map(({ name }) => name);
  };

  test("joins Claude Code's rules where OpenCode falls back on them", async () => {
    timeline.sandbox.write('.claude/CLAUDE.md', OWN);
    expect(await target(CORRECTION, 'opencode')).toEqual(['~/.claude/CLAUDE.md']);
  });

  test('is refused by name for a harness that keeps such rules in no file', async () => {
    const { id } = await propose(CORRECTION, ['codex'], { userWide: true });
    const harnesses = timeline.pantry.harnesses.map((harness) => ({ ...harness, rules: () => ({ targets: [] }) }));
    expect(() => previewApply({ ...timeline.pantry, harnesses }, id)).toThrow('Codex reads no file for such a rule');
  });

  test("goes to Codex's override", async () => {
    timeline.sandbox.write('.codex/AGENTS.override.md', OWN);
    expect(await target(CORRECTION, 'codex')).toEqual(['~/.codex/AGENTS.override.md']);
  });

  test.each([
    ['OPENCODE_CONFIG_DIR', 'opencode', CORRECTION, '~/moved/AGENTS.md'],
    ['GEMINI_CLI_HOME', 'gemini-cli', 'Regenerate the GraphQL types', '~/moved/.agents/skills/'],
    ['DSH_AGENTS_HOME', 'dsh', 'Regenerate the GraphQL types', '~/moved/skills/'],
  ])('follows %s', async (variable, harness, text, place) => {
    timeline.sandbox.env[variable] = path.join(timeline.sandbox.userHome, 'moved');
    expect(await target(text, harness)).toEqual([expect.stringContaining(place)]);
  });
});

test.each([
  ['voice', 'VOICE.md'],
  ['figures', 'FIGURES.md'],
] as const)('a %s rule makes every harness in use read %s', async (file, name) => {
  const { id } = await propose(CORRECTION, ['claude-code', 'codex']);
  const [plan] = logDueOutcomes(timeline.pantry).plans;
  savePlan(timeline.pantry, { ...plan, change: { type: 'rule', file, text: CORRECTION, citations: [] } });
  apply(id);
  const pointing = expect.stringContaining(`read \`${name}\` and follow it`);
  expect(projectFiles()).toEqual({
    [name]: expect.stringContaining(CORRECTION),
    'AGENTS.md': pointing,
    'CLAUDE.md': pointing,
  });
  undoApply(timeline.pantry, id);
  expect(projectFiles()).toEqual({});
});

describe('a rule in a guide', () => {
  const POINTER = '- Before you start work, read `docs/RULES.md` and follow it.\n';
  beforeEach(() => {
    timeline.sandbox.configure({ files: { rules: 'docs/RULES.md' } });
    write({ 'AGENTS.md': OWN });
  });

  test('comes with one pointer, which stays as long as a rule needs it', async () => {
    const first = await propose(CORRECTION, ['codex']);
    const second = await propose('Never use the any type', ['codex']);
    apply(first.id);
    apply(second.id);
    expect(projectFiles()['AGENTS.md']).toBe(OWN + POINTER);
    undoApply(timeline.pantry, first.id);
    expect(projectFiles()['AGENTS.md']).toBe(OWN + POINTER);
    undoApply(timeline.pantry, second.id);
    expect(projectFiles()).toEqual({ 'AGENTS.md': OWN });
  });

  test('that the owner writes counts as made only once a rules file leads to it', async () => {
    const proposal = await propose(CORRECTION, ['codex']);
    expect(promptFor(timeline.pantry, proposal)).toContain('say when to read it in `AGENTS.md`');
    decide(timeline.pantry, { id: proposal.id, verdict: 'accept' });
    write({ 'docs/RULES.md': RULE });
    expect(findChange(timeline.pantry, proposal)).toBeNull();
    fs.appendFileSync(path.join(timeline.project, 'AGENTS.md'), POINTER);
    expect(findChange(timeline.pantry, proposal)).not.toBeNull();
  });
});
