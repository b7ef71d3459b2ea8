// What the inbox's actions take. It arrives over HTTP, so its types are checked.
import * as z from 'zod/mini';

export const text = z.string();
export const optionalText = z.optional(text);
export const seen = z.object({ id: text, revision: optionalText });
export const severalSeen = z.array(seen);
export const sighting = z.object({ harness: text, session: text, at: text });
export const decision = z.extend(seen, {
  verdict: z.enum(['accept', 'reject']),
  reason: optionalText,
  title: optionalText,
  draft: optionalText,
});
