// Whether a prompt leaves a goal behind. A wrong yes costs the agent one call, and the owner nothing.

/** Words that any request, or the wrapping up of any work, may hold. */
const SAYS_NOTHING = new Set(
  `about add added after again all also and any are branch but can change changes code commit continue could create does
  done everything file files fix for from good great has have how into let lets look looks main make merge need needs new
  next nice not now okay open out perfect please pull push remove request run should some sure test tests than thank
  thanks that the them then there these they this those too update use want was what when why will with work works would
  yes you your`.split(/\s+/),
);
/** An objection, or a remark on what was just done. */
const ANSWERS =
  /^\W*(?:no|nope|yes|wait|but|actually|oops|it|it['’]s|that|that['’]s|you|why|still|undo|revert)\b|\b(?:still|instead)\b/i;
/** Enough of a word to match its other forms. */
const STEM_LENGTH = 5;
const LENGTH_READ = 600;

function subjectOf(text: string): Set<string> {
  // Scripts with no spaces are read two characters at a time.
  const words =
    text
      .slice(0, LENGTH_READ)
      .toLowerCase()
      .match(/[\u3040-\u9fff]{2}|[a-z\u00c0-\u2fff\uac00-\ud7af]{3,}/g) ?? [];
  return new Set(
    words.filter((word) => !SAYS_NOTHING.has(word)).map((word) => word.replace(/s$/, '').slice(0, STEM_LENGTH)),
  );
}

export function isNewRequest(prompt: string, goal: string): boolean {
  const [asked, agreed] = [subjectOf(prompt), subjectOf(goal)];
  if (asked.size === 0 || ANSWERS.test(prompt.slice(0, 100))) return false;
  const shared = [...asked].filter((word) => agreed.has(word)).length;
  // A long prompt shares a word with anything.
  return shared < (asked.size > 12 ? Math.min(2, agreed.size) : 1);
}
