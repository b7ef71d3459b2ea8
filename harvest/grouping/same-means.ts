import { isOrdinary } from '@/harvest/text/ordinary';
import { append } from '@/lib/base/collections';
import { kindOf } from './kind-of';
import type { TableClause, TableGroup } from './typed-clause';

const BY_MEANS = /^\S+:? (?:(?:it|this|that|them|"…") )?(?:with|using|via) /i;

const asksForMeans = ({ clause }: TableClause) => clause.action === 'use' || BY_MEANS.test(clause.quote);

/**
 * "Check it with the planner" and "use the planner for this" are one habit, whatever the verb. Such a group joins a
 * larger one that names the same tool or method.
 */
export function mergeByMeans(groups: TableGroup[]): TableGroup[] {
  const hostsOf = new Map<string, TableGroup[]>();
  const largestFirst = groups.toSorted((a, b) => b.clauses.length - a.clauses.length);
  return largestFirst.filter((group) => {
    const { job, shared, clauses } = group;
    const named = shared.filter((term) => !isOrdinary(term));
    const means = clauses.filter(asksForMeans).length;
    if (job || means === 0 || named.some((term) => term.startsWith('!'))) return true;
    const isSame = (host: TableGroup) =>
      host.shared.every((term) => isOrdinary(term) || named.includes(term)) && kindOf(host) === kindOf(group);
    const host = means * 2 > clauses.length && named.flatMap((term) => hostsOf.get(term) ?? []).find(isSame);
    if (host) host.clauses.push(...clauses);
    else for (const term of named) append(hostsOf, term, group);
    return !host;
  });
}
