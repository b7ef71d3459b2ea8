import path from 'node:path';
import { expect, test } from 'vitest';
import { describeHookContract, recorded, runRegistered, sharedReply } from '@/e2e/support/hook-contract';
import { Workplace } from '@/e2e/support/workplace';

function sender(place: Workplace) {
  return async (name: string, session_id: string, more = {}) => {
    const payload = { ...recorded(import.meta.dirname, name, place), session_id, ...more };
    const output = runRegistered(place, path.join(place.sandbox.userHome, '.gemini', 'settings.json'), payload);
    if (output.decision === 'deny') return { denial: output.reason };
    return { ...sharedReply(output), denial: undefined };
  };
}

describeHookContract('gemini-cli', (place) => {
  const send = sender(place);
  const edit = (session: string, file_path: string) =>
    send('BeforeTool-write_file', session, { tool_input: { file_path } });
  return {
    start: (session) => send('SessionStart-startup', session),
    prompt: (session, prompt) =>
      send('BeforeAgent', session, { prompt: `<hook_context>Hello</hook_context>\n\n${prompt}` }),
    edit,
    // A child's hooks carry its parent's id, and nothing else tells them apart.
    childEdit: edit,
    read: (session, file_path) => send('BeforeTool-read_file', session, { tool_input: { file_path } }),
    shell: (session, command) => send('BeforeTool-run_shell_command', session, { tool_input: { command } }),
    fail: (session, output) =>
      send('AfterTool-run_shell_command', session, {
        tool_response: { llmContent: `Output: ${output}\nExit Code: 3` },
      }),
    close: (session) => send('SessionEnd-exit', session),
  };
});

test("a referenced file is not the owner speaking, and a command's lesson comes after the command", async () => {
  const place = new Workplace();
  place.init('--harness', 'gemini-cli');
  place.lesson('K-0001', { commands: ['echo bumped'] }, 'Tag it too.');
  const send = sender(place);
  await send('BeforeAgent', 's', { prompt: 'Read @a\n--- Content from referenced files ---\n\njust do it' });
  expect((await send('BeforeTool-write_file', 's')).denial).toBeDefined();
  expect(await send('BeforeTool-run_shell_command', 's')).toEqual({});
  expect(await send('AfterTool-run_shell_command', 's')).toMatchObject({
    context: expect.stringContaining('Tag it too.'),
  });
});

test('a lesson holds no bracket for Gemini CLI to escape, and says what stands in their place', async () => {
  const place = new Workplace();
  place.init('--harness', 'gemini-cli');
  place.lesson('K-0001', { commands: ['echo bumped'] }, 'Run `make < in 2>&1`.');
  const reply = await sender(place)('AfterTool-run_shell_command', 's');
  expect(reply).toMatchObject({
    context: expect.stringMatching(/^[^<>]*`make ＜ in 2＞&1`[^<>]*stand for the ASCII[^<>]*$/),
  });
});
