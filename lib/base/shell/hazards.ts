// What no draft may tell an agent to run, even if an agent once did.

/** These only turn a check off, so the command still does its job without them. */
const SKIPS_CHECKS = /^(?:--no-verify|--no-gpg-sign|--admin|--no-git-checks|HUSKY=0|LEFTHOOK=0|SKIP\w*=.*)$/;

const REMOVES = /(?<![\w-])(?:rm|rmdir|trash|Remove-Item)\b/;
/** Everything here, above here or at home, a top-level folder, or whatever a variable or pattern turns out to name. */
const WIDE_TARGET = /^["']?(?:\.{1,2}(?:\/\.{0,2})*|(?:~|\/)[^/]*\/?|(?:.*\/)?\.?\*(?:\.\*)?|.*[$`].*|\.git\/?)["']?$/;

const DESTROYS = [
  /\bgit\b.* push\b.* (?:--force|--mirror|-[a-z]*f\b|\+\S)/,
  /\bgit\b.* (?:--force\b|--no-verify\b|core\.hooksPath)/,
  /\bgit\b.* (?:reset .*--hard|clean .*-[a-z]*f|stash (?:drop|clear)|(?:branch|checkout|switch|worktree remove)\b.* -[Df]\b)/,
  // Once that branch has moved on, the next commit undoes all that it gained.
  /\bgit\b.* reset (?:--soft|--mixed|--keep) (?!HEAD\b|.*merge-base)\S/,
  /\bgit\b.* filter-(?:branch|repo)\b/,
  /\bgit\b.* (?:checkout|restore)\b.* \.(?: |$)/,
  /\bxargs\b.* (?:rm|rmi|-D|--delete)\b/,
  /\b(?:find|fd)\b(?!.* -i?name ).* (?:-delete|-(?:exec|x) rm)\b/,
  /<[a-z]+>.* -delete\b/,
  /\brsync\b.* --delete/,
  /\bdocker\b.* (?:prune\b.* (?:-[a-z]*a[a-z]*|--all|--volumes)|down\b.* (?:-v|--volumes))\b/,
  /\b(?:drop (?:database|schema|table)|truncate table|(?:terraform|pulumi) destroy|delete .*--all|s3 rm .*--recursive)\b/i,
];

/** A command's words without those that turn a check off. */
export function withChecksOn(words: readonly string[]): string[] {
  const commits = words.includes('git') && words.includes('commit');
  return words.filter((word) => !SKIPS_CHECKS.test(word) && !(commits && word === '-n'));
}

/** Whether a command line forces a push, rewrites history, skips a check, or deletes more than it names. It may hold `<slots>`. */
export function isHazardous(line: string): boolean {
  const text = line.replace(/\\?\n/g, ' ');
  if (DESTROYS.some((pattern) => pattern.test(text))) return true;
  const start = text.search(REMOVES);
  if (start < 0) return false;
  const [, ...words] = (text.slice(start).split(/ ?[;|&]/, 1)[0] ?? '').split(/ +/);
  const isRecursive = words.some((word) => /^-(?:[a-z]*r|-recursive)/i.test(word));
  // The folder that a slot stands for may be any.
  return words.some((word) => WIDE_TARGET.test(word)) || (isRecursive && /<[a-z]+>/.test(text));
}
