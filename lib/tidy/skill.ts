import { markGenerated } from '@/lib/core/skills/generated';

export const TIDY_SKILL_NAME = 'tidy';

/** The `SKILL.md` that `init` installs in every harness. It is committed, so it holds no path of this machine. */
export const TIDY_SKILL = markGenerated(`---
name: ${TIDY_SKILL_NAME}
description: Tidies this repository without losing work. Use when asked to tidy up, to clean up merged worktrees or branches, to clear caches or free disk space, or to do the project's routine maintenance.
---

# Tidy

\`pantry-signals tidy\` does the checking and the deleting. Your part is to show its list and pass back the answer.

1. Run \`pantry-signals tidy --dry-run --json\`. It changes nothing.
2. If \`stopped\` is set, tell the owner what it says, and stop. Do not commit, stash, pull or push to get past it.
3. Show \`items\` with name, size and reason, marking those that are \`ticked\`. Sum up \`kept\`. Show the exact text of
   each entry of \`commands\`, and whether it is \`approved\`.
4. Ask once which items should go and which commands should run. Wait for the answer.
5. Run \`pantry-signals tidy --yes --only <id>,<id> --json\` with exactly the ids that the owner chose. If there are
   none, pass \`--only none\`, which still brings generated files up to date. For a command that is not approved yet,
   add \`--approve <id>\`, but only if the owner said yes to that very text.
6. Report \`freed\` (bytes), each entry of \`results\` that was refused, and what \`fixes\` changed. Offer to carry out
   the \`reminders\`: they are steps that have no command.

Never delete a worktree, branch or folder yourself, least of all one that was kept or refused.
\`pantry-signals tidy --history\` lists past runs, and \`pantry-signals tidy --restore <id>\` brings a branch back.
`);
