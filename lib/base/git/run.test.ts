import { expect, test } from 'vitest';
import { Repository } from '@/e2e/support/repository';
import { complaintOf, git, tryGit } from './run';

test('a git that hangs is stopped at the time limit', async () => {
  const result = await tryGit(new Repository(), ['-c', 'alias.hang=!sleep 600', 'hang'], { timeoutMs: 200 });
  expect(result.code).toBeNull();
});

test('a missing git and a missing folder are told apart', async () => {
  const { cwd, env } = new Repository();
  await expect(git({ cwd, env: { ...env, PATH: cwd } }, ['status'])).rejects.toThrow('git was not found');
  await expect(git({ cwd: `${cwd}-gone`, env }, ['status'])).rejects.toThrow('cannot change to');
});

test("a complaint leaves out a URL's password", () => {
  const stderr = "fatal: unable to access 'https://me:hunter2@example.com/app.git/'\nhint: try again\n";
  expect(complaintOf({ code: 128, stdout: '', stderr })).toBe("unable to access 'https://example.com/app.git/'");
});
