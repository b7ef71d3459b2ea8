import { once } from 'node:events';
import { text as readAll } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { failed, LessonProject, passed, said } from '@/e2e/support/lessons';

const outputIn = (folder: string) => `Exit code 1\nError: Cannot find module '/tmp/${folder}/generated/client.js'`;

test('an error fixed in three sessions becomes a lesson that the hook hands over, and its counters move', async () => {
  const project = new LessonProject();
  const { sandbox, cwd } = project;
  const play = async (id: string) => {
    const steps = [said('hi'), failed('npm test', outputIn(id)), passed('npm run codegen'), passed('npm test')];
    const start = project.pantry.now();
    await sandbox.writeSession({ id, cwd, steps: steps.map((step, n) => ({ ...step, at: start + n })) }, 'claude-code');
    sandbox.setNow(start + 3_600_000);
  };
  const hook = async (session: string, error: string) => {
    const child = sandbox.start(['hook', 'claude-code'], { cwd });
    const tool = { tool_name: 'Bash', tool_input: { command: 'npm test' } };
    child.stdin.end(
      JSON.stringify({ hook_event_name: 'PostToolUseFailure', session_id: session, cwd, ...tool, error }),
    );
    const [output] = await Promise.all([readAll(child.stdout), once(child, 'close')]);
    return output ? JSON.parse(output).hookSpecificOutput.additionalContext : null;
  };

  for (const id of ['first', 'second', 'third']) await play(id);
  expect(sandbox.run(['init', '--harness', 'claude-code', '--yes'], { cwd }).status).toBe(0);
  sandbox.json(['harvest']);
  const proposals = sandbox.json<{ id: string }[]>(['proposals']);
  expect(proposals).toMatchObject([{ kind: 'loop', sessions: 3 }]);
  expect(sandbox.run(['apply', proposals[0]?.id ?? '', '--yes']).status).toBe(0);
  expect(sandbox.json(['lessons'], { cwd })).toMatchObject([
    { id: 'K-0001', status: 'confirmed', fired: 0, helped: 0 },
  ]);

  expect(await hook('fourth', 'Error: something else')).toBeNull();
  const parallel = await Promise.all([1, 2, 3, 4].map(() => hook('fourth', outputIn('fourth'))));
  expect(parallel.filter(Boolean)).toEqual([expect.stringMatching(/K-0001.*npm run codegen/)]);
  await play('fourth');
  sandbox.json(['harvest']);
  expect(sandbox.json(['lessons'], { cwd })).toMatchObject([{ fired: 1, helped: 1 }]);
});
