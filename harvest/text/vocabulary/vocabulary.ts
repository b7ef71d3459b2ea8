/** What a word does in a sentence when it carries no topic of its own. */
export type Role =
  /** Adds nothing: "ok", "now", "thanks". */
  | 'filler'
  /** Announces a request: "please", "can you". */
  | 'lead'
  /** Starts a noun phrase or stands for one: "the", "it". */
  | 'article'
  /** Prepositions and particles. */
  | 'link'
  /** Makes a statement of the clause: "I", "is". */
  | 'subject'
  /** May stand between two requests: "and", "then". */
  | 'join'
  /** Starts a reason or condition: "because", "when". */
  | 'tail'
  | 'ask'
  | 'not'
  /** Forbids: "never", "stop". */
  | 'ban'
  /** Makes a standing instruction: "always", "from now on". */
  | 'always'
  /** Says that something should have been done: "you forgot to". */
  | 'remind'
  | 'should'
  /** Marks the rejected alternative: "instead of". */
  | 'contrast'
  /** Closes a request in a verb-final language: "してください". */
  | 'ending';

/**
 * One language's words. Entries are separated by spaces; `_` joins the words of a phrase, and a final `*` stands
 * for any short inflection. The keys of `actions` and `things` are concepts, which all languages share. A word may
 * be in both: its place in the clause decides.
 */
export interface Vocabulary {
  id: string;
  /** Where the verb of a request stands. `free` is before or after its object. */
  verb: 'first' | 'last' | 'free';
  /** Which word of a compound names the thing: the last in "unit tests", the first in "pruebas unitarias". */
  head: 'first' | 'last';
  roles: Partial<Record<Role, string>>;
  actions: Record<string, string>;
  things: Record<string, string>;
  /** Parts of any program and everyday verbs. They are compared like other words, but never make a group alone. */
  ordinary?: string;
}

export function words(list: string): string[] {
  return list.split(/\s+/).filter(Boolean);
}
