export interface Paging {
  /** From 1. */
  page: number;
  pageSize: number;
  total: number;
}

/** One page of `all`. A page past the end gives the last, as happens when its final row is decided. */
export function pageOf<T>(all: readonly T[], wanted: number, pageSize: number): { rows: T[]; paging: Paging } {
  const page = Math.max(1, Math.min(wanted, Math.ceil(all.length / pageSize)));
  return { rows: all.slice((page - 1) * pageSize, page * pageSize), paging: { page, pageSize, total: all.length } };
}
