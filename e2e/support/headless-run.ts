import { afterEach, beforeEach } from 'vitest';
import { type HarnessRequest, runHarness } from '@/lib/runs/agent/run-harness';
import { Sandbox } from './sandbox';
import { type Call, standIn, type Turn } from './stand-in';

/** A new sandbox for each test, and a way to run one harness in it against a stand-in. */
export function headlessRuns(harness: string) {
  const runs = {
    sandbox: null as unknown as Sandbox,
    async run(more: Partial<HarnessRequest> = {}, turn: Turn = {}) {
      const program = standIn(runs.sandbox, harness, [turn]);
      const base = { harness, rights: 'none', prompt: 'Answer.', folder: runs.sandbox.userHome, timeoutMs: 60_000 };
      const shown: string[] = [];
      const result = await runHarness(runs.sandbox.pantry, {
        ...base,
        onActivity: (one) => shown.push(one.type === 'tool' ? `${one.name} ${one.detail}` : one.text),
        ...more,
      } as HarnessRequest);
      const call = program.calls()[0] as Call;
      return { result, shown, call, line: call?.args.join(' ') };
    },
  };
  beforeEach(() => {
    runs.sandbox = new Sandbox();
  });
  afterEach(() => runs.sandbox.remove());
  return runs;
}
