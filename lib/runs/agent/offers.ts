import { PantryError } from '@/lib/base/errors';
import { isDemo } from '@/lib/base/files/demo-guard';
import { isOnPath } from '@/lib/base/on-path';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { disk } from '@/lib/core/skills/disk';
import type { Harness, Scope } from '@/lib/harness/harness';
import type { Headless, Rights } from '@/lib/harness/headless';
import { visibleSessions } from '@/lib/history/sessions/visible';

export interface Needs {
  rights: Rights;
  /** Only with `read-only`. */
  webSearch?: boolean;
  /** By default, the one in the harness's own settings. */
  model?: string | null;
}

/** A harness that can be started, as a preview shows it. */
export interface Offer {
  harness: string;
  name: string;
  /** `null` if the harness picks its own default. */
  model: string | null;
  /** Whether `maxCostUsd` holds. If not, time is the only cap. */
  capsCost: boolean;
}

const RIGHTS: Record<Rights, string> = {
  none: 'running with no tools',
  'read-only': 'reading only',
  edit: 'edits in one folder',
};

export function userScope({ env, userHome }: Pantry): Scope {
  return { env, userHome, project: null, disk };
}

/** What a harness offers for these needs, installed or not. A text says why it offers nothing. */
async function consider(pantry: Pantry, harness: Harness, needs: Needs) {
  const { id, name } = harness;
  const headless = await harness.headless?.();
  if (!headless?.rights.includes(needs.rights)) return `${name} cannot be held to ${RIGHTS[needs.rights]}.`;
  if (needs.webSearch && !(headless.webSearch && needs.rights === 'read-only'))
    return `${name} cannot be given web search while held to ${RIGHTS[needs.rights]}.`;
  const scope = userScope(pantry);
  const model = needs.model || headless.model(scope);
  const offer: Offer = { harness: id, name, model, capsCost: headless.capsCost };
  return headless.obstacle?.(model) ?? { offer, headless };
}

/** The harnesses that could be held to these needs, installed or not. */
async function suitedTo(pantry: Pantry, needs: Needs) {
  const all = await Promise.all(pantry.harnesses.map((harness) => consider(pantry, harness, needs)));
  return all.filter((one) => typeof one !== 'string');
}

export async function programsFor(pantry: Pantry, needs: Needs): Promise<string[]> {
  return (await suitedTo(pantry, needs)).map(({ headless }) => headless.program);
}

/** The installed harnesses that can be held to these needs. It starts nothing, so it cannot tell who is logged in. */
export async function listOffers(pantry: Pantry, needs: Needs): Promise<Offer[]> {
  if (isDemo(pantry.env)) return [];
  const suited = await suitedTo(pantry, needs);
  return suited.filter(({ headless }) => isOnPath(pantry, headless.program)).map(({ offer }) => offer);
}

/** The same, with the harness that the owner used last first. */
export async function offersByUse(pantry: Pantry, needs: Needs): Promise<Offer[]> {
  const used = [...visibleSessions(pantry), ...pantry.harnesses.map(({ id }) => ({ harness: id }))];
  const rank = ({ harness }: Offer) => used.findIndex((session) => session.harness === harness);
  return (await listOffers(pantry, needs)).sort((a, b) => rank(a) - rank(b));
}

/** One harness's offer, installed or not. Throws, with the reason, if it cannot be held to these needs. */
export async function requireOffer(
  pantry: Pantry,
  id: string,
  needs: Needs,
): Promise<{ offer: Offer; headless: Headless }> {
  const harness = pantry.harnesses.find((known) => known.id === id.toLowerCase());
  if (!harness) {
    const known = pantry.harnesses.flatMap((one) => (one.headless ? [one.id] : [])).join(', ');
    throw new PantryError('usage', `There is no harness "${id}". Those that can be started are ${known}.`);
  }
  const considered = await consider(pantry, harness, needs);
  if (typeof considered === 'string') throw new PantryError('refused', considered);
  return considered;
}
