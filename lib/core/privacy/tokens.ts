const SHORTEST = 16;
const SURELY_LONG = 24;
const RANDOM_LOOKING = /\d|[A-Z].*[A-Z].*[A-Z]/;
const IN_TOKEN = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+-]/.test(String.fromCharCode(code))));

const isInToken = (code: number) => code < IN_TOKEN.length && IN_TOKEN[code] === 1;

/**
 * Whether the text has a run of characters that could be a vendor's token. Most have none, and skip those rules.
 * Each place that it could take is read from its end, so only a fraction of the text is looked at.
 */
export function hasLongToken(text: string): boolean {
  for (let first = 0; first + SHORTEST <= text.length; ) {
    let start = first + SHORTEST;
    while (start > first && isInToken(text.charCodeAt(start - 1))) start -= 1;
    if (start > first) {
      first = start;
      continue;
    }
    first += SHORTEST;
    while (first < text.length && first - start < SURELY_LONG && isInToken(text.charCodeAt(first))) first += 1;
    if (first - start >= SURELY_LONG || RANDOM_LOOKING.test(text.slice(start, first))) return true;
  }
  return false;
}

/** Whether letter case and digits change as often as in a random key, and more often than in a name or a path. */
export function isNoise(run: string): boolean {
  const share = (pattern: RegExp) => (run.match(pattern)?.length ?? 0) / run.length;
  return (
    /\d/.test(run) &&
    /[A-Z]/.test(run) &&
    share(/[A-Z]/g) >= 0.25 &&
    share(/[a-z](?=[A-Z\d])|[A-Z](?=\d)/g) >= 0.15 &&
    share(/[a-z]/g) >= 0.2
  );
}
