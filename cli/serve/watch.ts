import fs from 'node:fs';
import { watchStores } from '@/harvest/run/watch';
import { configFile, loadConfig } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';

const CONFIG_POLL_MS = 1000;

/** Calls `onChange` when a store or the config changes. Returns how to stop. */
export function watchForWork(pantry: Pantry, onChange: () => void): () => Promise<void> {
  const watched = { ...pantry };
  const file = configFile(pantry.home);
  const stopWatchingStores = watchStores(watched, onChange);
  fs.watchFile(file, { interval: CONFIG_POLL_MS, persistent: false }, () => {
    onChange();
    try {
      watched.config = loadConfig(pantry.home); // It may name more stores.
    } catch {
      // The harvest and every page say what is wrong with it.
    }
  });
  return () => {
    fs.unwatchFile(file);
    return stopWatchingStores();
  };
}
