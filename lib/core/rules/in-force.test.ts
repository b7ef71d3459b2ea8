import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { rulesInForce } from './in-force';

/** The names of the files in force for one harness. Those that start with `~/` are the user's. */
function inForce(harness: string, files: Record<string, string>, env = {}): string[] {
  const sandbox = new Sandbox();
  Object.assign(sandbox.env, env);
  const project = path.join(sandbox.userHome, 'shop');
  for (const [name, text] of Object.entries(files))
    sandbox.write(name.startsWith('~/') ? name.slice(2) : path.join(project, name), text);
  const { pantry } = sandbox;
  const only = pantry.harnesses.filter(({ id }) => id === harness);
  return rulesInForce(pantry, project, only).map(({ file, always }) => {
    const name = file.replace(project + path.sep, '').replace(sandbox.userHome, '~');
    return name.replaceAll(path.sep, '/') + (always ? '' : ' (sometimes)');
  });
}

const rules = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '- A rule.\n']));
const mode = (instructionFiles: string) => ({
  '~/.claude/settings.json': JSON.stringify({
    pluginConfigs: { 'agents-md@builtin': { options: { instructionFiles } } },
  }),
});

test.each<[string, Record<string, string>, string[]]>([
  ['claude-code', rules('AGENTS.md', '~/.claude/CLAUDE.md'), ['~/.claude/CLAUDE.md', 'AGENTS.md']],
  ['claude-code', rules('AGENTS.md', 'CLAUDE.local.md'), ['CLAUDE.local.md']],
  ['claude-code', rules('AGENTS.md', '~/CLAUDE.md'), ['~/CLAUDE.md']],
  ['claude-code', { ...rules('AGENTS.md'), ...mode('claude-md') }, []],
  [
    'claude-code',
    { ...rules('AGENTS.md', 'CLAUDE.md'), ...mode('claude-md-and-agents-md') },
    ['CLAUDE.md', 'AGENTS.md'],
  ],
  [
    'claude-code',
    {
      ...rules('AGENTS.md', '.claude/rules/web/css.md'),
      '.claude/rules/api.md': '---\npaths: [api/**]\n---\n- A rule.',
    },
    ['AGENTS.md', '.claude/rules/web/css.md', '.claude/rules/api.md (sometimes)'],
  ],
  ['codex', rules('AGENTS.md', 'AGENTS.override.md', 'CLAUDE.md'), ['AGENTS.override.md']],
  ['codex', { ...rules('~/.codex/AGENTS.md'), '~/.codex/AGENTS.override.md': '\n' }, ['~/.codex/AGENTS.md']],
  [
    'codex',
    { ...rules('TEAM.md'), '~/.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]' },
    ['TEAM.md'],
  ],
  ['codex', { ...rules('more.md'), 'AGENTS.md': '@more.md' }, ['AGENTS.md']],
  [
    'copilot',
    {
      ...rules('~/.copilot/copilot-instructions.md', 'AGENTS.md', '.github/instructions/api.instructions.md'),
      '.github/instructions/all.instructions.md': '---\napplyTo: "**"\n---\n- A rule.',
    },
    [
      '~/.copilot/copilot-instructions.md',
      'AGENTS.md',
      '.github/instructions/all.instructions.md',
      '.github/instructions/api.instructions.md (sometimes)',
    ],
  ],
  [
    'cursor',
    {
      ...rules('AGENTS.md'),
      '.cursor/rules/all.mdc': '---\nglobs: *.ts\nalwaysApply: true\n---\n- A rule.',
      '.cursor/rules/api.mdc': '---\nalwaysApply: false\n---\n- A rule.',
    },
    ['AGENTS.md', '.cursor/rules/all.mdc', '.cursor/rules/api.mdc (sometimes)'],
  ],
  ['pi', rules('AGENTS.md', 'CLAUDE.md', '~/.pi/agent/CLAUDE.md'), ['~/.pi/agent/CLAUDE.md', 'AGENTS.md']],
  ['dsh', rules('AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md'), ['AGENTS.md', 'CLAUDE.md', 'AGENTS.local.md']],
  ['gemini-cli', { ...rules('AGENTS.md', 'more.md'), 'GEMINI.md': '@./more.md' }, ['GEMINI.md', 'more.md']],
  ['opencode', rules('CLAUDE.md', '~/.claude/CLAUDE.md'), ['~/.claude/CLAUDE.md', 'CLAUDE.md']],
  [
    'opencode',
    { ...rules('AGENTS.md', 'CLAUDE.md', 'docs/a.md'), 'opencode.json': '{"instructions": ["docs/*.md"]}' },
    ['AGENTS.md', 'docs/a.md'],
  ],
])('%s, given %j, loads %j', (harness, files, loaded) => {
  expect(inForce(harness, files)).toEqual(loaded);
});

test("OpenCode can be told to leave Claude Code's rules alone", () => {
  expect(inForce('opencode', rules('CLAUDE.md'), { OPENCODE_DISABLE_CLAUDE_CODE: '1' })).toEqual([]);
});

test('imports are followed once each, but not from code, nor to a file outside that is not Markdown', () => {
  const files = {
    ...rules('code.md', 'escaped.md', '~/mine.md', '~/.ssh/id_rsa'),
    'CLAUDE.md': '\uFEFFSee @docs/a.md and @~/mine.md\r\n\r\n`@code.md` \\@escaped.md @~/.ssh/id_rsa @docs @nobody',
    'docs/a.md': '@../CLAUDE.md\n- @b_c_d.md',
    'docs/b_c_d.md': '~~~\n@../code.md\n~~~',
  };
  expect(inForce('claude-code', files)).toEqual(['CLAUDE.md', 'docs/a.md', 'docs/b_c_d.md', '~/mine.md']);
});

test('two names for one file are listed once, with every harness that loads either', () => {
  const sandbox = new Sandbox();
  const project = sandbox.makeRepository('shop', rules('AGENTS.md'));
  fs.symlinkSync('AGENTS.md', path.join(project, 'GEMINI.md'));
  expect(rulesInForce(sandbox.pantry, project)).toMatchObject([
    { userWide: false, harnesses: expect.arrayContaining(['codex', 'gemini-cli']) },
  ]);
});
