// What a cache holds that its tool does not make, and so could not make again.
import fs from 'node:fs';
import path from 'node:path';
import { statIfExists } from '@/lib/base/files/text';
import { CACHE_FILE, cacheKindOf } from './cache-kinds';

/** At the top of any cache. */
const ANY_TOOLS = /^(\.gitignore|\.?lock|CACHEDIR\.TAG)$|\.(bin|o|a|so|dylib|lock|pack)$/;
/** Keys, settings, data and documents, which are lost for good even from a folder that the tool did make. */
const PRECIOUS =
  /^(\.env(\.(?!example|sample).+)?|id_(rsa|ecdsa|ed25519))$|(keypair|credentials|secrets?|wallet)\.json$|\.(env|pem|key|p12|pfx|jks|keystore|csv|tsv|parquet|sqlite3?|db|sql|dump|ipynb|xlsx?|docx?|pdf|md|patch|ckpt|safetensors)$/i;
/** Where tools put copies of packages and of the project's own files, which may be of any sort. */
const COPIES =
  /^(node_modules|Pods|_build|\.stack-work)\/[^/]+\/|\/(node_modules|site-packages|share|(test-)?classes|build\/[^/]+\/out|checkouts|standalone|static|criterion)\/|^\.mypy_cache\/.*\.db$/;
/** Install scripts finish after the installer has written its stamp. */
const INSTALL_MS = 10 * 60_000;

function installedAt(cache: string, stamps: readonly string[] = []): number {
  const times = stamps.flatMap((stamp) => statIfExists(path.join(cache, stamp))?.mtimeMs ?? []);
  return times.length > 0 ? Math.max(...times) + INSTALL_MS : Number.POSITIVE_INFINITY;
}

/** As paths inside the cache. No link is followed. */
export async function straysIn(cache: string): Promise<string[]> {
  const kind = cacheKindOf(cache);
  const installed = installedAt(cache, kind?.stamps);
  const strays: string[] = [];
  const pending = [''];
  for (const folder of pending) {
    for (const entry of await fs.promises.readdir(path.join(cache, folder), { withFileTypes: true })) {
      if (entry.isSymbolicLink() || CACHE_FILE.test(entry.name)) continue;
      const name = folder + entry.name + (entry.isDirectory() ? '/' : '');
      const isEdited = () =>
        Number.isFinite(installed) && !name.startsWith('.') && fs.lstatSync(path.join(cache, name)).mtimeMs > installed;
      const isPrecious = () =>
        folder !== '' && PRECIOUS.test(entry.name) && !COPIES.test(`${path.basename(cache)}/${name}`);
      if (folder === '' && !kind?.makes.test(name) && !ANY_TOOLS.test(name)) strays.push(name);
      else if (entry.isDirectory()) pending.push(name);
      else if (isPrecious() || isEdited()) strays.push(name);
    }
  }
  return strays.sort();
}
