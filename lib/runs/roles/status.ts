// How each role is doing, for `role`, the dashboard and the digest.
import { uniqueBy } from '@/lib/base/collections';
import { orReport, type Problem } from '@/lib/base/errors';
import { mapTexts } from '@/lib/base/files/map-texts';
import { DAY } from '@/lib/base/time';
import { localDate } from '@/lib/base/weeks';
import { isMarked } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactDenied } from '@/lib/core/privacy/redact';
import { precisionOf } from '@/lib/signals/outcomes/rates';
import { type RoleLog, readRoleLog, type Turn } from './log';
import { describeCadence, loadRoles, periodOf, type Role } from './role';
import { type ListedMove, readMoves } from './suggestions';

const MISSED_TURNS = 3;
const FRUITLESS_TURNS = 5;
const PROSE = /^(text|goal|reason|refusal|detail|checks)$/;

export interface RoleStatus extends ReturnType<typeof precisionOf> {
  name: string;
  project: string;
  asks: string;
  cadence: string;
  on: boolean;
  accepted: number;
  last: Turn | null;
  waiting: ListedMove[];
  trouble: { type: 'silent' | 'unreadable'; detail: string } | null;
}

function troubleOf(pantry: Pantry, role: Role, { on, turns, lastSign }: RoleLog): RoleStatus['trouble'] {
  if (!on || !lastSign) return null;
  const silent = (detail: string) => ({ type: 'silent', detail }) as const;
  if (pantry.now() - Date.parse(lastSign.at) > Math.max(DAY, MISSED_TURNS * periodOf(role)))
    return silent(`No turn since ${localDate(Date.parse(lastSign.at))}. Is beat scheduled, with budget left?`);
  const [last] = turns;
  if (last?.outcome === 'unread' && lastSign.type === 'turn') return { type: 'unreadable', detail: last.reason ?? '' };
  if (last?.outcome === 'failed' && lastSign.type === 'turn') return silent(last.reason ?? '');
  // It gets one turn for each landing, so that one has no verdict.
  if (last?.outcome === 'refused' && last.landing) return silent(`No verdict on ${last.landing}. ${last.reason}`);
  const isFruitless = ({ moves }: Turn) => moves.every(({ refusal, move }) => refusal || move === 'could-not-tell');
  const recent = turns.filter(({ outcome }) => outcome !== 'running').slice(0, FRUITLESS_TURNS);
  if (recent.length < FRUITLESS_TURNS || !recent.every(isFruitless)) return null;
  return silent(`Nothing came of its last ${FRUITLESS_TURNS} turns. ${last?.reason ?? ''}`.trim());
}

function statusOf(pantry: Pantry, project: string, role: Role, problems: Problem[]): RoleStatus {
  const { name, asks } = role;
  const log = readRoleLog(pantry, project, name, problems);
  const moves = readMoves(pantry, project, name);
  const count = (verdict: string) => moves.filter((move) => move.verdict === verdict).length;
  const accepted = count('accepted');
  const on = log.on !== null && !isMarked(pantry, project, 'private');
  const status = {
    ...{ name, project, asks, cadence: describeCadence(role), on, accepted },
    ...precisionOf({ accepted, rejected: count('rejected'), edited: 0, ignored: 0 }),
    last: log.turns[0] ?? null,
    waiting: moves.filter(({ waits }) => waits),
    trouble: on ? troubleOf(pantry, role, log) : null,
  };
  // The owner may have denied a word since it was stored.
  return mapTexts(status, (text, key) => (PROSE.test(key) ? redactDenied(pantry, text) : text));
}

/** Every role in each project. One that cannot be read is left out, and is among the problems. */
export function readRoleStatuses(pantry: Pantry, projects: readonly string[]) {
  const problems: Problem[] = [];
  const roles = loadRoles(pantry, problems);
  const statuses = projects.flatMap((project) =>
    roles.flatMap((role) => orReport(problems, project, () => statusOf(pantry, project, role, problems)) ?? []),
  );
  return { statuses, problems: uniqueBy(problems, ({ path, reason }) => path + reason) };
}
