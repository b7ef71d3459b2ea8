/** In the query, since a session's id may hold any character. */
export function sessionHref({ harness, session }: { harness: string; session: string }): string {
  return `/ledger/session?${new URLSearchParams({ harness, id: session })}`;
}
