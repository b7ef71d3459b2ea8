import path from 'node:path';
import { oneLine } from '@/lib/base/files/markdown';
import { localDate } from '@/lib/base/weeks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { Turn } from '@/lib/runs/roles/log';
import type { RolePlan } from '@/lib/runs/roles/plan';
import type { RoleStatus } from '@/lib/runs/roles/status';
import type { ListedMove } from '@/lib/runs/roles/suggestions';
import { printable, styled } from '../output';
import { table } from '../table';
import { describeCost, row } from './describe';

const NOT_INDEPENDENT = 'It is not independent: the same harness may have written the change.';

export function describeRolePlan({ config }: Pantry, { role, offer, brief, independent }: RolePlan): string[] {
  const reads = role.rights === 'none' ? 'No tools' : 'Reads a copy of the default branch';
  return [
    styled('bold', `${role.name}: ${role.asks}`),
    row('Harness', `${offer.name}, ${offer.model ?? 'its default model'}`),
    row('Rights', `${reads}${role.webSearch ? ', and searches the web' : ''}`),
    row('Sends', `Redacted: ${brief.summary}`),
    ...(brief.probes ?? []).map((probe) => row('Probe', probe)),
    row('Caps', `${config.runs.minutes} minutes${offer.capsCost ? `, $${config.runs.costUsd}` : ''}`),
    ...(independent === false ? [NOT_INDEPENDENT] : []),
  ];
}

export function describeSuggestion({ id, role, move, text, subject, independent }: ListedMove): string[] {
  return [
    printable(`${id}  ${role}${independent === false ? ' (not independent)' : ''}, ${move}: ${text}`),
    ...(subject ? [row('Item', subject.goal), ...subject.checks.map((check) => row('Check', check))] : []),
  ];
}

export function describeTurn(turn: Turn): string[] {
  const moves = turn.moves.flatMap(({ id, move, item, text, refusal, suggests }) => [
    `${move}${item ? ` ${item.id}` : ''}: ${text}`,
    ...(refusal ? [`  Refused. ${refusal}`] : []),
    ...(suggests ? [`  It waits for you: pantry-signals role --accept ${id}, or --reject`] : []),
  ]);
  return [
    ...(moves.length > 0 ? moves : [turn.reason ?? 'It found nothing.']),
    ...(turn.independent === false ? [NOT_INDEPENDENT] : []),
    `Cost: ${describeCost(turn)}`,
  ].map(printable);
}

export function describeRoles(statuses: RoleStatus[]): string[] {
  if (statuses.length === 0) return ['No role is on. Run this in a project to list them.'];
  const rows = statuses.map(({ name, project, on, cadence, accepted, verdicts, last, asks }) => [
    ...[name, path.basename(project), on ? 'on' : 'off', cadence],
    verdicts > 0 ? `${accepted} of ${verdicts}` : '-',
    last ? `${localDate(Date.parse(last.at))}, ${last.outcome}` : 'never',
    oneLine(asks),
  ]);
  return [
    ...table(['Role', 'Project', 'State', 'Cadence', 'Accepted', 'Last turn', 'Asks'], rows),
    ...statuses.flatMap(({ name, trouble }) => (trouble ? styled('yellow', `${name}: ${trouble.detail}`) : [])),
    ...statuses.flatMap(({ waiting }) => waiting.flatMap(describeSuggestion)),
    styled('dim', 'Run one: role <name>. Let beat run it: role <name> --on. Answer one: role --accept|--reject <id>.'),
  ];
}
