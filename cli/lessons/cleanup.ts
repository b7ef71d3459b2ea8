import { openPantry } from '@/harvest/run/open-pantry';
import { PantryError } from '@/lib/base/errors';
import { counted } from '@/lib/base/wording/counts';
import { approvedByYes, type CleanupItem, planCleanup, runCleanup } from '@/lib/lessons/cleanup/cleanup';
import { enclosingHarnesses } from '@/lib/tasks/gate/agreement';
import { hasTerminal } from '../confirm';
import { type JsonOption, print, printable, styled, warnOf } from '../output';

interface CleanupOptions extends JsonOption {
  dryRun?: boolean;
  yes?: boolean;
  only?: string;
}

const OWNER_HINT = 'Add --yes to carry out what is ticked, or --yes --only ID,ID to choose.';
const AGENT_HINT = 'Ask the owner, then pass the items that they approve: --yes --only ID,ID';

function describe({ id, reason, action, ticked, prompt }: CleanupItem): string[] {
  const box = ticked ? '[x]' : '[ ]';
  return [
    printable(`${action ? box : ' ! '} ${reason}`),
    ...(action ? [styled('dim', `    ${action} (${id})`)] : []),
    ...(prompt ? [styled('dim', prompt.replace(/^(?=.)/gm, '    '))] : []),
  ];
}

async function ask(items: CleanupItem[]): Promise<string[]> {
  const prompts = await import('@clack/prompts');
  const answer = await prompts.multiselect({
    message: 'Carry out which?',
    options: items.map(({ id, action }) => ({ value: id, label: printable(`${action} (${id})`) })),
    initialValues: items.filter(({ ticked }) => ticked).map(({ id }) => id),
    required: false,
  });
  return Array.isArray(answer) ? answer : [];
}

function withOnlyTicked(items: CleanupItem[], only: string[]): CleanupItem[] {
  const unknown = only.filter((id) => !items.some((item) => item.id === id && item.action));
  if (unknown.length > 0) {
    throw new PantryError('not-found', `The clean-up has nothing to do for ${unknown.join(', ')}. List it again.`);
  }
  return items.map((item) => ({ ...item, ticked: only.includes(item.id) }));
}

export async function cleanup(options: CleanupOptions): Promise<void> {
  const pantry = openPantry();
  const folder = process.cwd();
  const plan = planCleanup(pantry, folder);
  const only = options.only?.split(',').map((id) => id.trim());
  const items = only ? withOnlyTicked(plan.items, only) : plan.items;
  const choices = items.filter(({ action }) => action);
  warnOf(plan.problems);
  if (!options.json) console.log(items.flatMap(describe).join('\n') || 'Nothing to clean up.');

  const mayAct = !options.dryRun && choices.length > 0;
  const mayAsk = mayAct && !options.json && hasTerminal();
  let approved: string[] = [];
  if (mayAct && options.yes) approved = only ?? approvedByYes(pantry, folder);
  else if (mayAsk) approved = await ask(choices);
  const { done, skipped } = approved.length > 0 ? runCleanup(pantry, folder, approved) : { done: [], skipped: [] };
  if (skipped.length > 0) process.exitCode = 1;

  if (!options.json && choices.length === 0) return;
  const left = choices.filter(({ id, ticked }) => ticked && !approved.includes(id));
  print(options, { ...plan, items, done, skipped }, () => [
    '',
    done.length > 0 ? `Carried out ${counted(done.length, 'item')}.` : 'Nothing was changed.',
    ...skipped.map(({ id, reason }) => styled('yellow', `${id} was not done: ${reason}`)),
    ...(left.length > 0 && !mayAsk ? [enclosingHarnesses(pantry).length > 0 ? AGENT_HINT : OWNER_HINT] : []),
  ]);
}
