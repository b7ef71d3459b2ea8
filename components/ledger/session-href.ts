import type { LedgerRow } from '@/lib/views/inbox/ledger';

/** In the query, since a session's id may hold any character. */
export function sessionHref({ harness, session, hit }: Pick<LedgerRow, 'harness' | 'session' | 'hit'>, q = ''): string {
  const toHit = hit && { page: String(hit.page), at: hit.at, q };
  return `/ledger/session?${new URLSearchParams({ harness, id: session, ...toHit })}`;
}
