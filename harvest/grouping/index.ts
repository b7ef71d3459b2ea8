// All that the rest of the harvest may know of grouping: typed clauses go in, and groups come out.
export { ClauseEncoder, type ReadClauses, readClauses, type SessionClauses } from './encoder';
export { groupByKind } from './group';
export type { TextKind } from './kind-of';
export type { LoggedLine } from './load';
export type { Shelf } from './memory';
export { type Group, sessionsIn, type Turn, type TypedClause } from './typed-clause';
