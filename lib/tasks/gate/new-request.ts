// Whether a prompt leaves a goal behind. A wrong yes costs the agent a call, and a wrong no only stretches the goal.

/** Enough of a word to match its other forms. */
const STEM_LENGTH = 5;
const LENGTH_READ = 600;
/** In a longer prompt, "it" has something of its own to point at, and a word is shared with anything. */
const FEW_WORDS = 4;
const MANY_WORDS = 12;

/** Scripts with no spaces are read two characters at a time. */
function stemsIn(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\u3040-\u9fff]{2}|\b(?:ci|pr)\b|[a-z\u00c0-\u2fff\uac00-\ud7af]{3,}/g) ?? [];
  return new Set(words.map((word) => word.replace(/(?<=...)(?:ing|ed|s)$/, '').slice(0, STEM_LENGTH)));
}

/** Words that any request may hold. */
const SAYS_NOTHING = stemsIn(
  `about add after again ahead all also and any approved are but can change code continue could create does done
  everything file fix for from good great has have how into let look make need new next nice not now okay open out perfect
  please proceed remove request run should some sure than thank that the them then there these they this those too update
  use want was well what when why will with work would yes you your`,
);
/** What any work takes to be checked and shipped. */
const WRAPS_UP = stemsIn(
  `branch build bump changelog changeset check ci comment commit conflict deploy error fail feedback format lint linter main
  master merge merged pass pr publish pull push rebase release remote resolve review ship squash test typecheck typo
  verify version warning`,
);
/** An objection, or a remark on what was just done. */
const ANSWERS =
  /^\W*(?:no|nope|yes|yeah|yep|wait|but|actually|oops|it|this|that|you|why|undo|revert)\b|\b(?:still|instead|(?:did|does)(?:n['’]?t| not))\b/i;
const POINTS_BACK = /\b(?:it|them|those|these)\b|\b(?:this|that)\b\W*(?:$|too|as well|to\b|in\b|and\b)/i;

function subjectOf(text: string): string[] {
  return [...stemsIn(text.slice(0, LENGTH_READ))].filter((word) => !SAYS_NOTHING.has(word));
}

export function isNewRequest(prompt: string, goal: string): boolean {
  const words = subjectOf(prompt);
  const asked = words.filter((word) => !WRAPS_UP.has(word));
  const isWrappingUp = asked.length * 2 <= words.length;
  const pointsBack = asked.length <= FEW_WORDS && POINTS_BACK.test(prompt.slice(0, LENGTH_READ));
  if (isWrappingUp || pointsBack || ANSWERS.test(prompt.slice(0, 100))) return false;
  const agreed = subjectOf(goal);
  const shared = asked.filter((word) => agreed.includes(word)).length;
  return shared < (asked.length > MANY_WORDS && agreed.length > 1 ? 2 : 1);
}
