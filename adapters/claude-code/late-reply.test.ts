import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { jsonLines } from '@/e2e/support/store-reading';
import { ingest } from '@/harvest/ingest/ingest';
import { listSessions } from '@/lib/history/sessions/list';

const row = (sessionId: string, second: number, type: string, message: object) => ({
  type,
  message: { role: type, ...message },
  uuid: `${sessionId}-${second}`,
  timestamp: new Date(Date.UTC(2025, 7, 1, 0, 0, second)).toISOString(),
  sessionId,
  version: '1.0.67',
});
const asks = (session: string, second: number, content: string) => row(session, second, 'user', { content });
const answers = (session: string, second: number) => row(session, second, 'assistant', { id: 'msg_1', content: [] });

test('a 1.0 prompt that is read before its reply still counts once after a resume', async () => {
  const sandbox = new Sandbox();
  const write = (session: string, ...rows: object[]) =>
    sandbox.write(`.claude/projects/-shop/${session}.jsonl`, jsonLines(rows));
  async function typed() {
    expect(await ingest(sandbox.pantry)).toEqual([]);
    return Object.fromEntries(listSessions(sandbox.pantry).sessions.map(({ id, prompts }) => [id, prompts]));
  }

  const first = write('first', asks('first', 1, 'add a coupon field'));
  expect(await typed()).toEqual({ first: ['add a coupon field'] });
  fs.appendFileSync(first, jsonLines([answers('first', 2)]));
  write('resumed', asks('resumed', 10, 'add a coupon field'), answers('resumed', 11), asks('resumed', 12, 'thanks'));
  expect(await typed()).toEqual({ first: ['add a coupon field'], resumed: ['thanks'] });
});
