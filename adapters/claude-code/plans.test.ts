import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Workplace } from '@/e2e/support/workplace';

const PLAN = `# Plan: Refuse expired vouchers

## Context
Ask \`npm run build\` nothing.

## Verification
1. \`npm run dev\`, and try one
2. \`make test deploy\`
`;
const TASK = {
  contract: {
    goal: 'Refuse expired vouchers',
    checks: [],
    criteria: ['`npm run dev`, and try one', '`make test deploy`'],
  },
};

let place: Workplace;
beforeEach(() => {
  place = new Workplace().optIn();
});

function hook(name: string, fields: object): string {
  const transcript_path = path.join(place.sandbox.root, 'one.jsonl');
  const payload = { hook_event_name: name, session_id: 'one', cwd: place.project, transcript_path, ...fields };
  return place.sandbox.run(['hook', 'claude-code'], { cwd: place.project, input: JSON.stringify(payload) }).stdout;
}
const write = (file: string) => hook('PreToolUse', { tool_name: 'Write', tool_input: { file_path: place.path(file) } });
const report = () => JSON.parse(place.run('task', 'report', '--session', 'one', '--json').stdout);
const transcript = (content: unknown) =>
  place.sandbox.write(
    path.join(place.sandbox.root, 'one.jsonl'),
    `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`,
  );

test("plan mode writes its own plan file unasked, and the plan that the owner approves is the session's task", () => {
  place.write('.claude/settings.json', '{"plansDirectory": "./docs/plans"}');
  expect(hook('UserPromptSubmit', { prompt: 'Vouchers never expire', permission_mode: 'plan' })).toBe('');
  expect(write('docs/plans/calm-otter.md')).toBe('');
  expect(write('docs/plans/a.js')).toContain('deny');
  expect(write('docs/guide.md')).toContain('deny');

  const exit = { tool_name: 'ExitPlanMode', tool_input: { plan: '# Before the owner edited it' } };
  hook('PostToolUse', { ...exit, agent_id: 'child', tool_response: { plan: PLAN } });
  hook('PostToolUse', { ...exit, tool_response: { plan: PLAN, awaitingLeaderApproval: true } });
  hook('PostToolUseFailure', { ...exit, error: 'User rejected tool use' });
  expect(write('src/a.js')).toContain('deny');
  hook('PostToolUse', { ...exit, tool_response: { plan: PLAN } });
  expect(write('src/a.js')).toBe('');
  expect(report()).toMatchObject({ ...TASK, agreement: 'agreed' });
});

test('a plan that opens a fresh session lets edits through', () => {
  expect(hook('UserPromptSubmit', { prompt: `Implement the following plan:\n\n${PLAN}` })).toBe('');
  expect(write('src/a.js')).toBe('');
  expect(report()).toMatchObject({ ...TASK, agreement: 'agreed' });
});

test('so does one that only the transcript shows, though not as the output of a tool', () => {
  const text = `Implement the following plan:\n\n${PLAN}`;
  transcript([{ type: 'tool_result', content: JSON.stringify({ role: 'user', content: text }) }]);
  expect(write('src/a.js')).toContain('deny');
  transcript(text);
  expect(write('src/a.js')).toBe('');
  expect(report()).toMatchObject(TASK);
});
