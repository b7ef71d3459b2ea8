import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { jsonLines } from '@/e2e/support/store-reading';
import { ingest } from '@/harvest/ingest/ingest';
import { listSessions } from '@/lib/history/sessions/list';

test('threads that were only imported give no prompt, and are no sign of a format change', async () => {
  const sandbox = new Sandbox();
  const row = (type: string, payload: object) => ({ timestamp: '2026-03-01T10:00:00Z', type, payload });
  sandbox.write(
    '.codex/sessions/2026/03/01/rollout-a.jsonl',
    jsonLines([
      row('session_meta', { id: 'a', cwd: '/srv/shop' }),
      row('event_msg', { type: 'task_started', turn_id: 'external-import-turn-1' }),
      row('event_msg', { type: 'user_message', message: 'run the tests' }),
    ]),
  );
  expect(await ingest(sandbox.pantry)).toEqual([]);
  expect(listSessions(sandbox.pantry).sessions).toMatchObject([{ id: 'a', prompts: [] }]);
});
