// One turn of any role: ask, read the answer, check and carry out its moves, and log it all.
import { randomUUID } from 'node:crypto';
import { messageOf } from '@/lib/base/errors';
import { guardDemo } from '@/lib/base/files/demo-guard';
import { iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { RELEASE } from '@/lib/core/pantry/release';
import { locateProject } from '@/lib/core/projects/locate';
import { cleanLine } from '@/lib/tasks/state/clean';
import { plusUsage } from '../state/run';
import { type Asked, answerReader } from './answer';
import { askRole } from './ask';
import { logRole, type Move, type Turn } from './log';
import { carryOut, type Scene } from './moves';
import { type RolePlan, requireSendable } from './plan';
import type { Role } from './role';
import { readMoves } from './suggestions';

const EARLIER_SHOWN = 20;

const newId = (kind: string) => `${kind}-${randomUUID().slice(0, 8)}`;
const clean = async (pantry: Pantry, project: string, text?: string) =>
  (await cleanLine({ pantry, location: locateProject(project) }, text)) ?? undefined;

export function newTurn(pantry: Pantry, role: Role, plan?: RolePlan): Turn {
  return {
    ...{ type: 'turn', id: newId('turn'), at: iso(pantry.now()), role: role.name, outcome: 'running', reason: null },
    version: RELEASE,
    promptVersion: role.version,
    harness: plan?.offer.harness ?? null,
    model: plan?.offer.model ?? null,
    independent: plan?.independent ?? null,
    landing: plan?.brief.landing?.id ?? null,
    shown: plan?.brief.runs,
    spent: { tokens: 0, costUsd: null },
    moves: [],
  };
}

export async function endTurn(pantry: Pantry, project: string, turn: Turn, outcome: Turn['outcome'], why?: string) {
  const ended = { ...turn, outcome, reason: (await clean(pantry, project, why)) ?? null };
  logRole(pantry, project, ended);
  return ended;
}

async function makeMove(scene: Scene, asked: Asked): Promise<Move> {
  const cleaned = (text?: string) => clean(scene.pantry, scene.plan.project, text);
  const done: Partial<Move> = await carryOut(scene, asked).catch((error: unknown) => ({ refusal: messageOf(error) }));
  return {
    ...done,
    id: newId('move'),
    move: (await cleaned(asked.move)) ?? '',
    text: (await cleaned(done.text ?? asked.text)) ?? '',
    goal: await cleaned(done.goal),
    refusal: await cleaned(done.refusal),
  };
}

/** Checks and carries out the moves of an answer, and ends the turn with them. */
export async function settleTurn(scene: Scene, turn: Turn, answer: Asked[]): Promise<Turn> {
  const moves: Move[] = [];
  for (const asked of answer) {
    const made = moves.filter(({ refusal }) => !refusal).map((move) => ({ ...move, at: turn.at }));
    moves.push(await makeMove({ ...scene, earlier: [...made, ...scene.earlier] }, asked));
  }
  const refusal = moves.every((move) => move.refusal) ? moves[0]?.refusal : undefined;
  return endTurn(scene.pantry, scene.plan.project, { ...turn, moves }, refusal ? 'refused' : 'answered', refusal);
}

/** Takes a turn that the owner agreed to. The caller holds the long lock `roles`. */
export async function takeTurn(pantry: Pantry, plan: RolePlan): Promise<Turn> {
  const { role, project } = plan;
  guardDemo(pantry.env, { run: role.name });
  requireSendable(pantry, project);
  const turn = newTurn(pantry, role, plan);
  let failure: Turn['outcome'] = 'unread';
  try {
    const readAnswer = answerReader(role);
    const earlier = readMoves(pantry, project, role.name);
    const told = earlier
      .slice(0, EARLIER_SHOWN)
      .map(({ at, move, item, text, refusal, verdict }) => ({ at, move, item: item?.id, text, refusal, verdict }));
    logRole(pantry, project, turn);
    const { result, probed } = await askRole(
      pantry,
      plan,
      turn.id,
      told.map((move) => JSON.stringify(move)),
    );
    turn.spent = plusUsage(turn.spent, result.usage);
    if (!result.ok) return await endTurn(pantry, project, turn, 'failed', result.message);
    failure = 'refused';
    const scene = { pantry, plan, probed, earlier: earlier.filter(({ refusal }) => !refusal) };
    return await settleTurn(scene, turn, readAnswer(result.reply));
  } catch (error) {
    return await endTurn(pantry, project, turn, failure, messageOf(error));
  } finally {
    pantry.afterCommit?.(pantry);
  }
}
