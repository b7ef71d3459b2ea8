import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '@/lib/base/errors';
import { git } from '@/lib/base/git/run';
import { readStatus } from '@/lib/base/git/status';
import { counted, listed } from '@/lib/base/wording/counts';
import { cacheAround, cacheKindOf, manifestBeside } from './cache-kinds';
import { type Findings, type Item, newItem } from './item';
import { measure } from './measure';
import { holdsProduct, inCheckout, isBehindLink, keep, type Site } from './site';
import { type Usage, usedThisWeek } from './usage';

const LARGEST = 40;

/** Refuses unless `name`, a path inside the checkout, is a cache by every rule but those of `measure`. */
export async function requireCache(site: Site, checkout: string, name: string): Promise<void> {
  const folder = path.join(checkout, name);
  if (isBehindLink(folder)) keep('It is a link, and links are never followed.');
  if (!fs.lstatSync(folder).isDirectory()) keep('It is not a folder.');
  if (!manifestBeside(folder)) keep('There is no manifest beside it to make it again from.');
  if (holdsProduct(site.pantry, folder)) keep('The running Pantry Signals needs it.');

  const firstOf = async (...which: string[]) => {
    const args = ['--literal-pathspecs', 'ls-files', '-z', ...which, '--', name];
    return (await git(inCheckout(site, checkout), args)).split('\0', 1)[0];
  };
  const [tracked, untracked] = await Promise.all([firstOf('--cached'), firstOf('--others', '--exclude-standard')]);
  if (tracked) keep(`It holds a tracked file (${tracked}).`);
  if (untracked) keep(`Git does not ignore all of it (${untracked}).`);
}

async function judgeCache(site: Site, name: string, inUse: boolean): Promise<Item> {
  const folder = path.join(site.project, name);
  await requireCache(site, site.project, name);
  const bytes = await measure(folder);
  const isNeeded = inUse && cacheKindOf(folder)?.isDependencies === true;
  const safety = `Ignored by git, and can be made again from ${manifestBeside(folder)}.`;
  const reason = isNeeded ? `${safety} Unticked: the project was used this week.` : safety;
  return newItem(site.project, { type: 'cache', name, commit: null, bytes, reason, ticked: !isNeeded });
}

/** The largest caches of the main checkout. */
export async function findCaches(site: Site, usage: Usage): Promise<Findings> {
  const ignored = (await readStatus(site, { ignored: true })).filter(({ state }) => state === 'ignored');
  const names = new Set(ignored.flatMap((entry) => cacheAround(site.project, entry.path) ?? []));
  const inUse = await usedThisWeek(site, usage);
  const { items, kept }: Findings = { items: [], kept: [] };
  for (const name of names) {
    try {
      items.push(await judgeCache(site, name, inUse));
    } catch (error) {
      kept.push({ type: 'cache', name, reason: messageOf(error) });
    }
  }
  const smaller = items.sort((a, b) => b.bytes - a.bytes).splice(LARGEST);
  if (smaller.length > 0) {
    const reason = `${counted(smaller.length, 'smaller cache')}: only the ${LARGEST} largest are listed.`;
    kept.push({ type: 'cache', name: listed(smaller.map(({ name }) => name)), reason });
  }
  return { items, kept };
}

/** Checks the cache again and deletes it. Returns the bytes freed. */
export async function removeCache(site: Site, { name }: Item): Promise<number> {
  const folder = path.join(site.project, name);
  await requireCache(site, site.project, name);
  const bytes = await measure(folder);
  await fs.promises.rm(folder, { recursive: true, maxRetries: 3 });
  return bytes;
}
