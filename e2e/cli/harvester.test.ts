import { execFileSync } from 'node:child_process';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Ending } from '@/cli/serve/harvest-child';
import { Harvester } from '@/cli/serve/harvester';
import type { Happening } from '@/lib/harness/store';
import { sessionOn } from '../support/history';
import { bin, Sandbox } from '../support/sandbox';
import { ran } from '../support/typed-history';

const NEVER = 3_600_000;
const PATIENT = { timeout: 60_000 };
const FAILURE = ran('npm test', true, 'Error: no such table: coupons');

let sandbox: Sandbox;
let harvester: Harvester;
let endings: Ending[];
beforeEach(() => {
  sandbox = new Sandbox();
  for (const [name, value] of Object.entries(sandbox.env)) vi.stubEnv(name, value);
});
afterEach(async () => {
  await harvester.stop();
  vi.unstubAllEnvs();
});

function start(times: { putOffMs?: number; keepProcessMs?: number } = {}): void {
  endings = [];
  const listener = { progress() {}, earlyProposals() {}, ended: (ending: Ending) => endings.push(ending) };
  harvester = new Harvester(bin, listener, { longestRestMs: 0, putOffMs: NEVER, keepProcessMs: NEVER, ...times });
}

async function harvestAfter(...steps: Happening[]): Promise<Ending | undefined> {
  await sandbox.writeSession(sessionOn(1, '/srv/shop', 'Add coupons to the checkout', ...steps));
  const count = endings.length;
  harvester.request();
  await vi.waitUntil(() => endings.length > count, PATIENT);
  return endings[count];
}

function harvestProcesses(): number[] {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.flatMap((line) => {
    const [pid, parent] = line.trim().split(/ +/).map(Number);
    return pid && parent === process.pid && line.includes('--harvest-child') ? pid : [];
  });
}

const onUnix = test.skipIf(process.platform === 'win32');

test('tool calls redraw no page at first, and are searched once they have waited', async () => {
  start({ putOffMs: 200 });
  const first = await harvestAfter();
  const putOff = await harvestAfter(FAILURE, FAILURE, FAILURE);
  expect(putOff).toMatchObject({ isPutOff: true, digest: first && 'digest' in first && first.digest });
  await vi.waitUntil(() => endings.length === 3, PATIENT);
  expect(endings[2]).toMatchObject({ isPutOff: false, report: { signals: 1 } });
});

onUnix('one process serves harvest after harvest, and each reads the config anew', async () => {
  start();
  await harvestAfter();
  const processes = harvestProcesses();
  sandbox.configure({ projects: { '/srv/shop': { excluded: true } } });
  expect(await harvestAfter(FAILURE)).toMatchObject({ isPutOff: false, report: { sessions: 0 } });
  expect([processes.length, harvestProcesses()]).toEqual([1, processes]);
});

onUnix('the process ends when no work comes, and the next harvest starts another', async () => {
  start({ keepProcessMs: 50 });
  await harvestAfter();
  await vi.waitUntil(() => harvestProcesses().length === 0, PATIENT);
  expect(await harvestAfter(FAILURE)).toMatchObject({ isPutOff: true });
});

onUnix('a process that dies between harvests costs none', async () => {
  start();
  await harvestAfter();
  const [pid = expect.unreachable()] = harvestProcesses();
  process.kill(pid, 'SIGKILL');
  await vi.waitUntil(
    () => !execFileSync('ps', ['-A', '-o', 'pid='], { encoding: 'utf8' }).split(/\s+/).includes(`${pid}`),
    PATIENT,
  );
  await harvestAfter(FAILURE);
  expect(endings).toMatchObject([{ isPutOff: false }, { isPutOff: true }]);
});

onUnix('a harvest that is interrupted does not hold up the next', async () => {
  start();
  harvester.request();
  const [pid = expect.unreachable()] = await vi.waitUntil(
    () => harvestProcesses().length > 0 && harvestProcesses(),
    PATIENT,
  );
  process.kill(pid, 'SIGINT');
  await vi.waitUntil(() => {
    harvester.request();
    return endings.length > 0;
  }, PATIENT);
  expect(endings[0]).toHaveProperty('report');
});
