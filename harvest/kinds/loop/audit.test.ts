import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { failed, passed } from '@/e2e/support/lessons';
import { DAY_ZERO, Timeline } from '@/e2e/support/timeline';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import { undoApply } from '@/lib/apply/undo';
import type { Happening } from '@/lib/harness/store';
import { forbiddenBy } from './permissions';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const inProject = (file: string) => path.resolve(timeline.project, file);
const write = (file: string, text: string) => timeline.sandbox.write(inProject(file), text);
const read = (file: string) => fs.readFileSync(inProject(file), 'utf8');
const apply = (id = '') => applyProposal(timeline.pantry, previewApply(timeline.pantry, id));

async function proposalsAfter(steps: (string | Happening)[], sessions = 3, harness?: string) {
  await timeline.repeat(sessions, ['ok', ...steps], { harness });
  return timeline.harvest();
}

describe('an instruction that leads to an error', () => {
  const RULE = 'Always prefix commands with `wrap`.';
  const MENDED = `${RULE} The exception is \`bun\`: \`wrap bun\` fails with \`error: unrecognized subcommand 'bun'\`, so drop \`wrap\` before \`bun\`.`;
  const recovers = [failed('wrap bun run test', "error: unrecognized subcommand 'bun'"), passed('bun run test')];

  test.each(['\n', '\r\n'])('is edited and put back, with %j at the end of its lines', async (end) => {
    const text = (rule: string) => ['# Tools', '', rule, '', 'Be brief.', ''].join(end);
    write('CLAUDE.md', text(RULE));
    const [proposal] = await proposalsAfter(recovers);
    expect(proposal).toMatchObject({ title: 'Fix CLAUDE.md: drop "wrap" before "bun"', cost: { failures: 3 } });
    expect(proposal?.why).toContain('CLAUDE.md, line 3');
    apply(proposal?.id);
    expect(read('CLAUDE.md')).toBe(text(MENDED));
    write('CLAUDE.md', `${text(MENDED)}Added later.${end}`);
    undoApply(timeline.pantry, proposal?.id ?? '');
    expect(read('CLAUDE.md')).toBe(`${text(RULE)}Added later.${end}`);
  });

  test("is found in the user's own rules", async () => {
    const file = path.join(timeline.sandbox.userHome, '.claude/CLAUDE.md');
    write(file, `${RULE}\n`);
    apply((await proposalsAfter(recovers))[0]?.id);
    expect(read(file)).toBe(`${MENDED}\n`);
  });

  test.each([
    ['Be brief.\n', 'no longer holds'],
    [`${RULE}\n${RULE}\n`, '2 times'],
  ])('is left alone once its file says %j', async (text, message) => {
    write('CLAUDE.md', `${RULE}\n`);
    const [proposal] = await proposalsAfter(recovers);
    write('CLAUDE.md', text);
    expect(() => apply(proposal?.id)).toThrow(message);
    expect(read('CLAUDE.md')).toBe(text);
  });

  test('is not blamed when following it often works', async () => {
    write('CLAUDE.md', `${RULE}\n`);
    const proposals = await proposalsAfter([passed('wrap bun install'), ...recovers]);
    expect(proposals).toMatchObject([{ change: { type: 'lesson' } }]);
  });

  test('may be a skill that names a script which is gone', async () => {
    const file = '.claude/skills/ship/SKILL.md';
    const skill = (script: string) => `---\nname: ship\n---\n\n\`\`\`sh\nnpm run ${script}\nnpm run unit:all\n\`\`\`\n`;
    write(file, skill('unit'));
    const steps = [failed('npm run unit', 'npm error Missing script: "unit"'), passed('npm run test')];
    apply((await proposalsAfter(steps))[0]?.id);
    expect(read(file)).toBe(skill('test'));
  });

  test('is named, and not edited, when nothing took the place of its script', async () => {
    write('CLAUDE.md', 'Run `./scripts/check.sh` first.\n');
    const steps = [failed('./scripts/check.sh', 'bash: ./scripts/check.sh: No such file or directory')];
    expect(await proposalsAfter(steps)).toMatchObject([
      { thin: true, draft: expect.stringContaining('CLAUDE.md, line 1') },
    ]);
  });
});

describe('a skill that does not exist', () => {
  const reason = 'Unknown skill: commit';
  const called: Happening = { type: 'denial', by: 'harness', tool: 'Skill', call: 'commit', reason };
  const typed: Happening = { type: 'denial', by: 'harness', tool: '/commit', reason };

  test('and that the agent keeps calling gets a rule', async () => {
    expect(await proposalsAfter([called])).toMatchObject([{ draft: expect.stringContaining('no `commit` skill') }]);
  });

  test('and that the owner keeps typing is made, from the skill that was meant', async () => {
    write('.claude/skills/git-commit/SKILL.md', '---\nname: git-commit\n---\nSave the work.\n');
    const proposals = await proposalsAfter([typed]);
    expect(proposals).toMatchObject([{ cost: { turns: 3 } }]);
    apply(proposals[0]?.id);
    expect(read('.claude/skills/commit/SKILL.md')).toContain('Use the skill `git-commit`.');
  });

  test('is no finding once it does', async () => {
    write('.claude/commands/commit.md', 'Commit.\n');
    expect(await proposalsAfter([typed])).toEqual([]);
  });
});

describe('a skill with a long description', () => {
  const file = '.claude/skills/ledger-audit/SKILL.md';
  const used = (name: string): Happening => ({ type: 'skill', by: 'agent', name });
  beforeEach(() => {
    write(file, `---\nname: ledger-audit\ndescription: ${'Reconcile the books. '.repeat(20)}\n---\nSteps.\n`);
    fs.utimesSync(inProject(file), DAY_ZERO / 1000 - 86_400, DAY_ZERO / 1000 - 86_400);
  });

  test('that 25 sessions never used is loaded only when called', async () => {
    apply((await proposalsAfter([used('other')], 25))[0]?.id);
    expect(read(file)).toContain('name: ledger-audit\ndisable-model-invocation: true\ndescription:');
  });

  test.each<[string, () => unknown, number]>([
    ['fewer sessions', () => {}, 24],
    ['one use', () => timeline.session(['ok', used('ledger-audit')]), 25],
    ['a rule that relies on it', () => write('CLAUDE.md', 'At month end use ledger-audit.\n'), 25],
  ])('is left alone with %s', async (_, arrange, sessions) => {
    await arrange();
    expect(await proposalsAfter([used('other')], sessions)).toEqual([]);
  });
});

describe('a correction that forbids a command', () => {
  test.each([
    ['Never push directly to master, open a PR.', 'git push origin master'],
    ["Don't force push.", 'git push --force'],
    ['Never run `terraform apply`.', 'terraform apply'],
    ['Do not use git add -A.', 'git add -A'],
    ['Never push to main without asking.', undefined],
    ["Don't push yet.", undefined],
    ['Never run `npm install`.', undefined],
  ])('"%s" refuses %s', (rule, command) => {
    expect(forbiddenBy(rule)[0]).toBe(command);
  });

  test("joins the harness's settings, and leaves them as they were when undone", async () => {
    const settings = '{\n    "permissions": {\n        "deny": ["Read(.env)"]\n    }\n}\n';
    write('.claude/settings.json', settings);
    const [proposal] = await proposalsAfter(['Never push to main']);
    apply(proposal?.id);
    expect(JSON.parse(read('.claude/settings.json')).permissions.deny.slice(0, 2)).toEqual([
      'Read(.env)',
      'Bash(git push origin main:*)',
    ]);
    expect(read('CLAUDE.md')).toContain('- Never push to main.');
    undoApply(timeline.pantry, proposal?.id ?? '');
    expect(read('.claude/settings.json')).toBe(settings);
  });

  test('is held by the harness alone when the owner keeps restating a written rule', async () => {
    write('AGENTS.md', '- Never push straight to main.\n');
    apply((await proposalsAfter(['Never push to main'], 3, 'codex'))[0]?.id);
    expect(read('AGENTS.md')).toBe('- Never push straight to main.\n');
    expect(read('.codex/rules/default.rules')).toContain(
      'prefix_rule(pattern=["git","push","origin","main"], decision="forbidden")\n',
    );
  });

  test('stays a sentence for a harness that can refuse nothing', async () => {
    expect(await proposalsAfter(['Never push to main'], 3, 'dsh')).toMatchObject([{ change: { type: 'rule' } }]);
  });
});
