import * as z from 'zod/mini';

const strings = z._default(z.array(z.string()), []);

/** What a proposal would change. It is read back from plan files, so any command in it is data. */
export const changeSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('skill'),
    /** The skill's folder: lower-case words joined by dashes. */
    name: z.string(),
    /** The ways the owner asked, which become the skill's description. */
    phrasings: strings,
    steps: strings,
    /** What succeeded after the request, in order. */
    commands: strings,
    /** For each command, how many of the steps come before it. Without this, all of them do. */
    commandsAfter: z.optional(z.array(z.number())),
    /** The slots that varied between requests or commands: `path`, `ticket`. */
    arguments: strings,
    /** First tries that kept failing, each with what worked. */
    pitfalls: z.optional(z.array(z.string())),
  }),
  z.object({
    type: z.literal('rule'),
    file: z.enum(['rules', 'voice', 'figures']),
    text: z.string(),
    counterexample: z.optional(z.string()),
    /** The owner's own sentences. */
    citations: strings,
  }),
  z.object({
    type: z.literal('lesson'),
    text: z.string(),
    triggers: z.object({ errors: strings, files: strings, commands: strings, topics: strings }),
  }),
  z.object({
    type: z.literal('tidy-step'),
    name: z.string(),
    commands: strings,
    /** The step of `tidy` that already does this. */
    coveredBy: z.optional(z.string()),
  }),
  z.object({
    type: z.literal('use-existing'),
    what: z.enum(['skill', 'command', 'rule']),
    name: z.string(),
    /** Relative to the project, or starting with `~/`. */
    path: z.string(),
    phrasings: strings,
  }),
  z.object({
    type: z.literal('note'),
    topic: z.string(),
    /** The stale note, relative to the project. A new note has none. */
    path: z.optional(z.string()),
    outline: strings,
  }),
  z.object({
    type: z.literal('edit'),
    /** A file that exists: relative to the project, or starting with `~/`. */
    path: z.string(),
    /** Text that stands in it exactly once, and what takes its place. Lines end in `\n`, and the last in nothing. */
    before: z.string(),
    after: z.string(),
  }),
  z.object({
    type: z.literal('permission'),
    /** The rule in words, or empty if a rules file has it already. */
    text: z.string(),
    /** The harness refuses a command that starts with one of these. */
    commands: strings,
  }),
  /** A check or hook. `apply` never writes one. */
  z.object({ type: z.literal('hook'), text: z.string() }),
]);

export type Change = z.infer<typeof changeSchema>;
export type ChangeOf<T extends Change['type']> = Extract<Change, { type: T }>;

/** Such a path is read from the proposal's scope, which therefore stays whatever becomes of the quotes. */
export function namesItsFile(change: Change): boolean {
  return 'path' in change && change.path !== undefined;
}
