import { groupBy } from '@/lib/base/collections';
import { sessionsIn, spansSessions, type TableClause, type TableGroup, type Turn } from './typed-clause';

/** Commands that follow more differently worded prompts than this are a habit of the agent, not one request. */
const MAX_UNRELATED = 8;

function sharesTerm(clauses: TableClause[]): boolean {
  const uses = groupBy(
    clauses.flatMap(({ clause }) => clause.terms),
    (term) => term,
  );
  return [...uses.values()].some((same) => same.length * 2 >= clauses.length);
}

function joinByCommands(
  commands: string,
  clauses: TableClause[],
  groupOf: Map<Turn, TableGroup>,
): TableGroup | undefined {
  const byGroup = groupBy(clauses, ({ turn }) => groupOf.get(turn));
  const loose = byGroup.get(undefined) ?? [];
  byGroup.delete(undefined);
  const [host, hosted = []] = [...byGroup].sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  const isOneRequest = loose.length <= MAX_UNRELATED || sharesTerm(loose) || hosted.length >= loose.length;
  if (loose.length === 0 || !isOneRequest || (loose.length + hosted.length) * 3 < clauses.length * 2) return undefined;
  if (host && hosted.length * 2 >= sessionsIn(host.clauses)) {
    host.clauses = [...host.clauses, ...loose];
    host.commands = commands;
    return undefined;
  }
  return spansSessions(loose) ? { clauses: loose, shared: [], commands } : undefined;
}

/**
 * Uses what the agent did next: a short request that was answered with the same telling commands joins the group
 * that usually leads to them, or makes a group with the others like it. `clauses` must be in order of time.
 */
export function groupByCommands(groups: TableGroup[], clauses: readonly TableClause[]): TableGroup[] {
  const groupOf = new Map<Turn, TableGroup>();
  for (const group of groups) {
    for (const { turn } of group.clauses) if (turn.commands) groupOf.set(turn, group);
  }
  const answered = clauses.filter(({ turn, clause }) => turn.commands && clause.index === 0);
  const found = [...groupBy(answered, ({ turn }) => turn.commands)].flatMap(([commands, members]) => {
    const asking = members.filter(
      ({ turn, clause }) => groupOf.has(turn) || (turn.clauseCount <= 2 && clause.mood !== 'rule'),
    );
    return asking.length * 2 < members.length ? [] : (joinByCommands(commands, asking, groupOf) ?? []);
  });
  return [...groups, ...found];
}
