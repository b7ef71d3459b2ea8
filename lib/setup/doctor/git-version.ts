import { messageOf } from '@/lib/base/errors';
import { type Repo, tryGit } from '@/lib/base/git/run';
import type { Finding } from './finding';

/** For `git fetch --no-write-fetch-head`, with which `tidy` looks at a remote branch. */
const OLDEST = '2.29';

export async function examineGit(repo: Repo): Promise<Finding> {
  const finding = { harness: null, subject: 'git' };
  const fault = (detail: string): Finding => ({
    ...finding,
    status: 'fault',
    detail,
    fix: `Install git ${OLDEST} or later.`,
  });
  try {
    const version = /\d+(?:\.\d+)+/.exec((await tryGit(repo, ['--version'])).stdout)?.[0];
    if (version === undefined) return fault('it does not say which version it is');
    if (version.localeCompare(OLDEST, 'en', { numeric: true }) < 0) return fault(`${version} is older than ${OLDEST}`);
    return { ...finding, status: 'ok', detail: `${version} (needs ${OLDEST} or later)` };
  } catch (error) {
    return fault(messageOf(error));
  }
}
