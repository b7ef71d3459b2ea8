// A correction that forbids a command outright can be held by the harness, where a sentence can be forgotten.
import type { Pattern } from '@/harvest/drafting/pattern';
import { unique } from '@/lib/base/collections';
import type { History } from '../detector';

const FORBIDS =
  /\b(?:never|don['’]?t|do not|stop|no more)\s+(?:(?:ever|directly|use|using|run|running|pass|do)\s+)*([^,;]+)/i;
/** A harness would refuse the command in the allowed case too. */
const HAS_CONDITION =
  /\b(?:unless|without|until|before|after|if|when|while|except|yet|only|now|today|this|that|these|first)\b/i;
/** A lesson comes with a command's result, which is soon enough for any other. */
const CANNOT_BE_UNDONE = /^(?:git|gh|rm|sudo) |\b(?:push|deploy|publish|release|drop|delete|destroy|reset|apply)\b/;

const KNOWN: [said: RegExp, commands: (match: string) => string[]][] = [
  [
    /^(?:commit(?:ting)? (?:or|and) )?push(?:ing)? (?:(?:anything|changes|commits|code|directly|straight) )*(?:on)?to (?:the )?`?(main|master|trunk|develop)`?(?: branch)?(?: directly)?$/i,
    (branch) => [`git push origin ${branch}`, `git push -u origin ${branch}`, `git push origin HEAD:${branch}`],
  ],
  [/^force[ -]push(?:ing)?$/i, () => ['git push --force', 'git push -f']],
  [/^`?--no-verify`?$/, () => ['git commit --no-verify', 'git push --no-verify']],
  [/^merg(?:e|ing) (?:the |a |any )?(?:PRs?|pull requests?)(?: yourself)?$/i, () => ['gh pr merge']],
  [/^`([\w./-]+(?: [\w.:=/-]+)+)`$/, (command) => [command]],
  [/^((?:git|npm|pnpm|terraform) [a-z-]+(?: (?:-[\w-]+|\.))*)$/, (command) => [command]],
];

/** The starts of the commands that a rule forbids with no condition. */
export function forbiddenBy(rule: string): string[] {
  if (HAS_CONDITION.test(rule)) return [];
  const what =
    FORBIDS.exec(rule)?.[1]
      ?.replace(/[.!](?: .*)?$| [-–—] .*/, '')
      .trim() ?? '';
  const commands = KNOWN.flatMap(([said, commandsOf]) => {
    const match = said.exec(what);
    return match ? commandsOf(match[1] ?? '') : [];
  });
  return unique(commands).filter((command) => CANNOT_BE_UNDONE.test(command));
}

/** The pattern, with a permission rule beside its sentence if a harness that it showed in can hold one. */
export function withPermission({ pantry }: History, pattern: Pattern): Pattern {
  const canHold = () =>
    pantry.harnesses.some(
      ({ id, permissions }) => permissions && pattern.occurrences.some(({ harness }) => harness === id),
    );
  return {
    occurrences: pattern.occurrences,
    draft(occurrences, project) {
      const draft = pattern.draft(occurrences, project);
      if (draft?.change.type !== 'rule') return draft;
      const { text } = draft.change;
      const commands = forbiddenBy(text);
      if (commands.length === 0 || !canHold()) return draft;
      return { ...draft, thin: false, change: { type: 'permission', text, commands } };
    },
  };
}
