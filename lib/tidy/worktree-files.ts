import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '@/lib/base/errors';
import { listFolder } from '@/lib/base/files/text';
import { entriesOf, git } from '@/lib/base/git/run';
import { readStatus, type StatusEntry } from '@/lib/base/git/status';
import { listed } from '@/lib/base/wording/counts';
import { loadProjectSettings } from '@/lib/core/config/project-settings';
import { isRecordFile } from '@/lib/core/record/file-names';
import { CACHE_FILE, cacheAround } from './cache-kinds';
import { requireCache } from './caches';
import { inCheckout, keep, type Site } from './site';
import { straysIn } from './strays';

/** An ignored folder that is, or holds, one of the record's folders, file by file. Any other entry stays whole. */
function expand(worktree: string, entry: StatusEntry, recordFolders: string[]): StatusEntry[] {
  if (entry.state !== 'ignored' || !recordFolders.some((folder) => folder.startsWith(entry.path))) return [entry];
  if (!entry.path.endsWith('/')) return [entry];
  return listFolder(path.join(worktree, entry.path)).flatMap((name) => {
    const file = entry.path + name;
    const isFolder = fs.lstatSync(path.join(worktree, file)).isDirectory();
    return expand(worktree, { ...entry, path: isFolder ? `${file}/` : file }, recordFolders);
  });
}

/** Refuses if a tracked file may hold changes that `git status` is told not to look for. */
async function requireNothingHidden(site: Site, worktree: string): Promise<void> {
  for (const line of entriesOf(await git(inCheckout(site, worktree), ['ls-files', '-z', '-v', '--stage']), '\0')) {
    const name = line.slice(line.indexOf('\t') + 1);
    const file = path.join(worktree, name);
    const [tag, mode] = line.split(' ', 2);
    if (mode === '160000' && listFolder(file).length > 0) keep(`It has a submodule (${name}).`);
    if (tag !== 'H' && fs.lstatSync(file, { throwIfNoEntry: false })) {
      keep(`Git is told to overlook changes to ${name} (assume-unchanged or skip-worktree).`);
    }
  }
}

async function requireOnlyCaches(site: Site, worktree: string, ignored: string[]): Promise<void> {
  const unknown = ignored.filter((name) => !cacheAround(worktree, name) && !CACHE_FILE.test(name));
  if (unknown.length > 0) keep(`It holds ignored files that are not known caches (${listed(unknown)}).`);
  for (const name of new Set(ignored.flatMap((each) => cacheAround(worktree, each) ?? []))) {
    await requireCache(site, worktree, name).catch((error: unknown) =>
      keep(`It holds the ignored ${name}, which is not a known cache. ${messageOf(error)}`),
    );
    const strays = await straysIn(path.join(worktree, name));
    if (strays.length > 0) keep(`Its ${name} holds what its tool does not make (${listed(strays)}).`);
  }
}

/** Refuses unless all that git lacks of the worktree is caches and the record's files. Returns the latter. */
export async function requireNoWork(site: Site, worktree: string): Promise<StatusEntry[]> {
  const { record } = loadProjectSettings(site.pantry.config, worktree);
  const folders = [record.signals, `${record.plans}/proposed`].map((folder) => path.posix.join(folder, '/'));
  const status = await readStatus(inCheckout(site, worktree), { ignored: true });
  const entries = status.flatMap((entry) => expand(worktree, entry, folders));
  const others = (state: StatusEntry['state']) =>
    entries.filter((entry) => entry.state === state && !isRecordFile(entry.path, record)).map((entry) => entry.path);

  if (others('changed').length > 0) keep(`It is dirty: it has uncommitted changes (${listed(others('changed'))}).`);
  if (others('untracked').length > 0) keep(`It has untracked files (${listed(others('untracked'))}).`);
  await requireOnlyCaches(site, worktree, others('ignored'));
  await requireNothingHidden(site, worktree);
  return entries.filter((entry) => isRecordFile(entry.path, record));
}
