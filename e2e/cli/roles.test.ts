import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { CHECK, Workshop } from '../support/runs';
import { standIn } from '../support/stand-in';

test('a role that was turned on is run by beat, and its item waits for a yes', async () => {
  const shop = new Workshop();
  const run = (...args: string[]) => shop.sandbox.run(args, { cwd: shop.project });
  shop.sandbox.write(path.join(shop.project, 'VISION.md'), 'The total is right.');
  const moves = [{ move: 'add', text: 'It is 0.', goal: 'The total is 42', checks: [CHECK] }];
  const { calls } = standIn(shop.sandbox, 'claude-code', [{ reply: JSON.stringify({ moves }) }]);
  expect(run('role', 'convergence')).toMatchObject({ status: 1, stdout: expect.stringContaining('VISION.md') });
  expect(run('role', 'convergence', '--on', '--yes').status).toBe(0);
  expect(run('beat')).toMatchObject({ status: 1, stdout: expect.stringContaining('Would start the role convergence') });
  expect(calls()).toEqual([]);

  expect(JSON.parse(run('beat', '--yes', '--json').stdout).roles).toMatchObject([{ role: 'convergence' }]);
  const id = await vi.waitFor(
    () => {
      const { stdout } = run('role');
      expect(stdout).toContain(CHECK);
      return /move-\w+/.exec(stdout)?.[0] ?? '';
    },
    { timeout: 60_000, interval: 2000 },
  );
  expect(run('digest').stdout).toMatch(/1 suggestion from roles.*## Cost/s);
  expect([run('role', '--accept', id).status, shop.items()[0]?.approved]).toEqual([1, false]);
  expect([run('role', '--accept', id, '--yes').status, shop.items()[0]?.approved]).toEqual([0, true]);
  expect(calls()).toHaveLength(1);
});
