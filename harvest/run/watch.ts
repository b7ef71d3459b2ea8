import fs from 'node:fs';
import { type FSWatcher, watch } from 'chokidar';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { listRoots, type Root } from '@/lib/history/sources/roots';

/** Each watched path takes a handle from the system, of which there are few. The rescan covers the rest. */
const MAX_WATCHED_PATHS = 1000;
const ACTIVE_FOR_MS = 3 * 86_400_000;

export interface WatchTimes {
  /** How long to gather changes before telling of them. */
  settleMs: number;
  /** How often to look for stores that did not exist before. */
  lookMs: number;
  /** How often to call `onChange` whatever the watchers say. */
  rescanMs: number;
}

const TIMES: WatchTimes = { settleMs: 700, lookMs: 2000, rescanMs: 30_000 };

/** Passes over what has long been idle, and all beyond the limit. A new file is still noticed through its folder. */
function boundedFilter(): (path: string, stats?: fs.Stats) => boolean {
  const watched = new Set<string>();
  return (path, stats) => {
    if (!stats || watched.has(path)) return false;
    const isIdle = stats.isFile() && Date.now() - stats.mtimeMs > ACTIVE_FOR_MS;
    // Files may take only half, so that they never crowd out the folders.
    if (isIdle || watched.size >= MAX_WATCHED_PATHS * (stats.isFile() ? 0.5 : 1)) return true;
    watched.add(path);
    return false;
  };
}

/**
 * Calls `onChange` soon after a store changes, and every so often in case a change was missed.
 * It never throws. Returns the function that stops it.
 */
export function watchStores(
  pantry: Pantry,
  onChange: () => unknown,
  times: Partial<WatchTimes> = {},
): () => Promise<void> {
  const { settleMs, lookMs, rescanMs } = { ...TIMES, ...times };
  const watchers = new Map<string, FSWatcher>();
  let settling: NodeJS.Timeout | undefined;
  let isStopped = false;

  async function tell(): Promise<void> {
    settling = undefined;
    try {
      await onChange();
    } catch {
      // The caller reports its own failures, and the next change is a new try.
    }
  }

  function changed(): void {
    if (!isStopped) settling ??= setTimeout(tell, settleMs).unref();
  }

  function attach({ store, path }: Root): void {
    for (const { folder, depth } of store.watched(path)) {
      const exists = fs.existsSync(folder);
      if (!exists) {
        watchers
          .get(folder)
          ?.close()
          .catch(() => {});
        watchers.delete(folder);
      }
      if (!exists || isStopped || watchers.has(folder)) continue;
      const watcher = watch(folder, { depth, ignoreInitial: true, followSymlinks: false, ignored: boundedFilter() });
      watcher.on('all', changed);
      watcher.on('raw', changed); // A folder also hears of writes to the files in it that were passed over.
      watcher.on('ready', changed); // Something may have changed while it started.
      watcher.on('error', () => {}); // The rescan stands in.
      watchers.set(folder, watcher);
    }
  }

  async function look(): Promise<void> {
    try {
      (await listRoots(pantry)).forEach(attach);
    } catch {
      // The harvest meets the same fault, and reports it.
    }
  }

  void look();
  const timers = [setInterval(look, lookMs).unref(), setInterval(changed, rescanMs).unref()];
  return async () => {
    isStopped = true;
    for (const timer of [...timers, settling]) clearTimeout(timer);
    await Promise.allSettled([...watchers.values()].map((watcher) => watcher.close()));
  };
}
