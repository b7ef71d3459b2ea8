const MAX_REMEMBERED = 50_000;

/**
 * The one copy of a text that V8 keeps for property names. It compares by address, and unlike a slice it does not keep
 * the text that it was cut from in memory.
 */
export function interned(text: string): string {
  const holder: Record<string, true> = Object.create(null);
  holder[text] = true;
  return Object.keys(holder)[0] ?? text;
}

/** `work`, done once for each text. Its results are shared, so nobody may change them. Memory is bounded. */
export function remembering<Result extends NonNullable<unknown> | null>(
  work: (text: string) => Result,
  limit = MAX_REMEMBERED,
): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    const known = results.get(text);
    if (known !== undefined) return known;
    if (results.size >= limit) results.clear();
    const result = work(text);
    results.set(text, result);
    return result;
  };
}

/** Works the value out when it is first asked for. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}
