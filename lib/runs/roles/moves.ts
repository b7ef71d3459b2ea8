// All that an answer can bring about. Each move checks first, against the backlog as it is now, and then acts.
import { stableId } from '@/lib/base/files/ids';
import { DAY } from '@/lib/base/time';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { locateProject } from '@/lib/core/projects/locate';
import type { CheckResult } from '@/lib/tasks/contract/facts';
import { contractId, failuresIn } from '@/lib/tasks/state/receipt';
import { draftItem, listedItem, type NewItem, saveItem } from '../backlog/backlog';
import { type Item, type ItemStatus, putFirst, readItems } from '../state/backlog-file';
import { loadRuns } from '../state/store';
import type { Asked } from './answer';
import { isOpen } from './briefs';
import { quotes, refuse, requireFreeIdea, requireRealLine } from './evidence';
import type { Move } from './log';
import type { RolePlan } from './plan';

const ATTEMPTS_TO_ESCALATE = 2;
const COOL_DOWN_MS = 3 * DAY;

export interface Scene {
  pantry: Pantry;
  plan: RolePlan;
  probed: CheckResult[];
  /** The role's moves that were carried out, newest first. */
  earlier: (Move & { at: string })[];
}

type Done = Partial<Omit<Move, 'id' | 'move' | 'refusal'>>;
type Mover = (scene: Scene, asked: Asked) => Done | Promise<Done>;

function snapshot(pantry: Pantry, item: Item): NonNullable<Move['item']> {
  const { id, status, attempts } = listedItem(pantry, item, loadRuns(pantry, item.project));
  return { id, status, attempts, contractId: contractId(item.contract) };
}

/** A move on one item, under the lock that a run takes to claim it. */
function onItem(from: ItemStatus[], act: (scene: Scene, item: Item, was: NonNullable<Move['item']>) => Done): Mover {
  return (scene, asked) =>
    withLock(scene.pantry, 'runs', () => {
      const items = readItems(scene.pantry, scene.plan.project);
      const item = items.find(({ id }) => id === asked.item) ?? refuse(`There is no item "${asked.item}".`);
      const was = snapshot(scene.pantry, item);
      if (!from.includes(was.status)) refuse(`${item.id} is ${was.status}, and not ${from.join(' or ')}.`);
      return { item: was, ...act(scene, item, was) };
    });
}

/** The owner is asked nothing twice. */
function suggestion({ earlier }: Scene, ...parts: (string | number)[]): Done {
  const key = stableId(...parts.map((part) => String(part).toLowerCase()));
  if (earlier.some((move) => move.key === key)) refuse('It has suggested that before.');
  return { suggests: true, key };
}

/** The item is not approved, so nothing runs it before the owner's yes. */
async function addSuggested(scene: Scene, input: NewItem, requireRoom: (open: Item[]) => void): Promise<Done> {
  const { pantry, plan } = scene;
  const item = await draftItem(pantry, locateProject(plan.project), input);
  const done = suggestion(scene, item.contract.goal, plan.brief.landing?.id ?? '');
  return withLock(pantry, 'runs', () => {
    requireRoom(readItems(pantry, plan.project).filter(isOpen));
    saveItem(pantry, item);
    return { ...done, item: snapshot(pantry, item) };
  });
}

function landingOf({ plan }: Scene) {
  return plan.brief.landing ?? refuse('It was shown no landing.');
}

const noted: Mover = () => ({});

const MOVES: Record<string, Mover> = {
  nothing: noted,
  'precondition-missing': noted,
  'could-not-tell': noted,

  // It needs no yes: only what the owner has approved is run, in whatever order.
  reorder: onItem(['ready'], ({ pantry }, item) => {
    putFirst(pantry, item);
    return {};
  }),

  retry: onItem(['blocked'], (scene, { id }, { attempts }) => suggestion(scene, 'retry', id, attempts)),

  drop: onItem(['ready', 'blocked'], (scene, { id }, { attempts }) => suggestion(scene, 'drop', id, attempts)),

  escalate: onItem(['ready', 'blocked'], ({ pantry, earlier }, { id }, { attempts }) => {
    if (attempts < ATTEMPTS_TO_ESCALATE)
      refuse(`An escalation needs two recorded attempts, and ${id} has ${attempts}.`);
    const last = earlier.find(({ move, item }) => move === 'escalate' && item?.id === id);
    if (last?.item && attempts <= last.item.attempts && pantry.now() - Date.parse(last.at) < COOL_DOWN_MS)
      refuse(`${id} was escalated under three days ago, and has had no attempt since.`);
    return { suggests: true };
  }),

  add: (scene, { goal, checks }) =>
    addSuggested(scene, { goal, checks }, (open) => {
      if (scene.plan.role.reads === 'vision' && open.length > 0) refuse('The backlog is no longer empty.');
    }),

  ask: (scene, { text }) => suggestion(scene, text),

  works(scene) {
    landingOf(scene);
    const [failed] = failuresIn({ results: scene.probed });
    return failed ? refuse(`It says that the change works, but the probe "${failed.command}" failed.`) : {};
  },

  broken(scene, { quote }) {
    const { contract } = landingOf(scene);
    const results = scene.probed;
    if (failuresIn({ results }).length === 0 && !results.some(({ tail }) => quotes(tail, quote)))
      refuse('It says that the change is broken, but every probe passed and it quotes none.');
    const item = { goal: `Mend what landed: ${contract.goal}`, type: 'fix', checks: scene.plan.brief.probes };
    return addSuggested(scene, item, () => {});
  },

  async finding(scene, asked) {
    const file = await requireRealLine(scene.pantry, scene.plan, asked);
    const text = `${file}:${asked.line}: ${asked.text}`;
    return { ...suggestion(scene, file, asked.quote), text, goal: `Fix ${text}` };
  },

  idea(scene, asked) {
    requireFreeIdea(asked);
    const { text, goal, source, licence } = asked;
    if (!goal) refuse('It names no goal.');
    const credit = `(from ${source}, ${licence})`;
    return { ...suggestion(scene, source, goal), text: `${text} ${credit}`, goal: `${goal} ${credit}` };
  },
};

/** Throws the reason if it is refused. The texts that it returns are not redacted yet. */
export async function carryOut(scene: Scene, asked: Asked): Promise<Done> {
  const mover = Object.hasOwn(MOVES, asked.move) ? MOVES[asked.move] : undefined;
  return mover ? mover(scene, asked) : refuse(`There is no move "${asked.move}".`);
}
