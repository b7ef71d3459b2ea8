export const SECRET = '[secret]';

/**
 * One thing to redact. Every repeat in a pattern is bounded or cannot be re-entered, so a rule runs in linear time
 * on any text.
 */
export interface Rule {
  pattern: RegExp;
  /** A part of every match or its surroundings, which is much quicker to look for. */
  needs?: RegExp;
  /** A replacement as `String.replace` takes it. */
  by: string | ((match: string, ...groups: string[]) => string);
}

export function applyRules(text: string, rules: readonly Rule[]): string {
  return rules.reduce((result, { pattern, needs, by }) => {
    if (needs && !needs.test(result)) return result;
    return typeof by === 'string' ? result.replace(pattern, by) : result.replace(pattern, by);
  }, text);
}

/** One pattern that matches any of several, so that the text is scanned once. */
export function anyOf(patterns: readonly RegExp[]): string {
  return `(?:${patterns.map(({ source }) => source).join('|')})`;
}

/** What leaves the index may be published, so there a doubt counts against the word. */
export type Destination = 'index' | 'outside';

/** How far a word's surroundings reach. Being bounded keeps the whole linear. */
export const REACH = 120;
