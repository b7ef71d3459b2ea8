import { afterEach, expect, test, vi } from 'vitest';
import { sessionOn } from '@/e2e/support/history';
import { Sandbox } from '@/e2e/support/sandbox';
import { watchStores } from './watch';

const NEVER = 3_600_000;
const PATIENT = { timeout: 30_000 };
let stop: () => Promise<void>;
afterEach(() => stop());

test('a store that appears later is noticed, and so is each session after that', async () => {
  const sandbox = new Sandbox();
  const onChange = vi.fn();
  stop = watchStores(sandbox.pantry, onChange, { settleMs: 10, lookMs: 20, rescanMs: NEVER });
  for (const day of [1, 2]) {
    onChange.mockClear();
    await sandbox.writeSession(sessionOn(day, '/srv/shop', 'hello'));
    await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), PATIENT);
  }
});

test('the rescan goes on when no store can be watched and every harvest fails', async () => {
  const { pantry } = new Sandbox();
  const harnesses = pantry.harnesses.map((harness) => ({
    ...harness,
    store: () => Promise.reject(new Error('broken')),
  }));
  const onChange = vi.fn().mockRejectedValue(new Error('failed'));
  stop = watchStores({ ...pantry, harnesses }, onChange, { settleMs: 1, rescanMs: 10 });
  await vi.waitFor(() => expect(onChange.mock.calls.length).toBeGreaterThan(2), PATIENT);
});
