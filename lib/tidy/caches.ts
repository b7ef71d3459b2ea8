import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '@/lib/base/errors';
import { git } from '@/lib/base/git/run';
import { readStatus } from '@/lib/base/git/status';
import { counted, listed } from '@/lib/base/wording/counts';
import { cacheAround, cacheKindOf, manifestBeside } from './cache-kinds';
import { type Findings, type Item, newItem, untick } from './item';
import { measure } from './measure';
import { mayBeUsed, type Running, readRunning, requireUnused } from './running';
import { holdsProduct, inCheckout, isBehindLink, keep, type Site } from './site';
import { straysIn } from './strays';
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

/** It is ticked if nothing speaks against deleting it. */
async function judgeCache(site: Site, name: string, running: () => Promise<Running>): Promise<Item> {
  const folder = path.join(site.project, name);
  await requireCache(site, site.project, name);
  const bytes = await measure(folder);
  const strays = await straysIn(folder);
  const programs = await running();
  requireUnused(programs, folder);
  const use = mayBeUsed(programs, folder, cacheKindOf(folder)?.runtime);
  const loss = strays.length > 0 && `It holds what its tool does not make, which would be lost (${listed(strays)}).`;
  const warning = [loss, use].filter(Boolean).join(' ');
  const reason = warning || `Ignored by git, and can be made again from ${manifestBeside(folder)}.`;
  const item = { type: 'cache', name, commit: null, bytes, reason, ticked: !warning } as const;
  return newItem(site.project, item, use ? [...strays, 'in use'] : strays);
}

/** The largest caches of the main checkout. */
export async function findCaches(site: Site, usage: Usage): Promise<Findings> {
  const ignored = (await readStatus(site, { ignored: true })).filter(({ state }) => state === 'ignored');
  const names = new Set(ignored.flatMap((entry) => cacheAround(site.project, entry.path) ?? []));
  const inUse = await usedThisWeek(site, usage);
  const { items, kept }: Findings = { items: [], kept: [] };
  for (const name of names) {
    try {
      const item = await judgeCache(site, name, async () => usage.running);
      const isNeeded = item.ticked && inUse && cacheKindOf(name)?.isDependencies;
      items.push(isNeeded ? untick(item, 'The project was used this week.') : item);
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
export async function removeCache(site: Site, { id, name }: Item): Promise<number> {
  const now = await judgeCache(site, name, () => readRunning(site));
  if (!now.ticked && now.id !== id) keep(now.reason);
  await fs.promises.rm(path.join(site.project, name), { recursive: true, maxRetries: 3 });
  return now.bytes;
}
