import path from 'node:path';
import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';

const PLAN = '# Refuse expired vouchers';

function approved(id: string, payload: object, sandbox = new Sandbox()) {
  const where = { session_id: 'one', cwd: '/shop', header: { id: 'one', cwd: '/shop' } };
  const session = { id: 'one', directory: '/shop', title: 'Vouchers' };
  const { pantry } = sandbox;
  const wire = pantry.harnesses.find((harness) => harness.id === id)?.wire;
  return wire?.decode({ ...where, session, ...payload }, pantry)?.approvedPlan?.trim();
}

test.each([
  ['codex', { hook_event_name: 'UserPromptSubmit', prompt: 'Implement the plan.' }, ''],
  ['codex', { hook_event_name: 'UserPromptSubmit', prompt: `PLEASE IMPLEMENT THIS PLAN:\n${PLAN}` }, PLAN],
  ['codex', { hook_event_name: 'UserPromptSubmit', prompt: 'Implement the plan. But first ask me' }, undefined],
  ['dsh', { event: 'tools/post-execute', name: 'exit_plan_mode', arguments: { plan: PLAN } }, PLAN],
  ['dsh', { event: 'tools/post-execute', name: 'exit_plan_mode', isError: true }, undefined],
  ['dsh', { event: 'tools/pre-execute', name: 'exit_plan_mode' }, undefined],
  ['opencode', { event: 'tool.execute.after', tool: 'plan_exit' }, 'Vouchers'],
  ['opencode', { event: 'tool.execute.before', tool: 'plan_exit' }, undefined],
])('%s: %j approves %j', (id, payload, plan) => {
  expect(approved(id, payload)).toBe(plan);
});

test('Gemini CLI names the file of an approved plan, and of a rejected one too', () => {
  const sandbox = new Sandbox();
  const file = sandbox.write(path.join(sandbox.root, 'my plan.md'), PLAN);
  const answered = (lead: string) => {
    const tool_response = { llmContent: `${lead}\n\nThe plan is stored at: ${file}\nRead it.` };
    return approved(
      'gemini-cli',
      { hook_event_name: 'AfterTool', tool_name: 'exit_plan_mode', tool_response },
      sandbox,
    );
  };
  expect([answered('Plan approved.'), answered('Plan rejected.')]).toEqual([PLAN, undefined]);
});
