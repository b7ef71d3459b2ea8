/** Session ids are unique only within a harness. */
export function sessionKey(harness: string, session: string): string {
  return `${harness}/${session}`;
}
