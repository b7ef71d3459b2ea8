/** What `init` offers for a project's rules file. It is loaded in every session, so it stays under 25 lines. */
export const OPERATING_CARD = `## Finishing a task

Each command starts with \`pantry-signals\`. Add \`--session ID\` if you were given an id.

- Before the first edit, record the finish line. An approved plan counts. For a small, clear ask, give a goal and go on.
  For large or unclear work, agree it with the owner, with all your questions in one batch:
  \`task start --goal "…" --check "CMD" --constraint "…" --out-of-scope PATH --type fix\`.
- \`task verify\` runs the checks and writes a receipt. Nothing is done without a passing one, and any later edit
  makes it stale. Never weaken a check to pass it: only the owner can accept that change.
- After a failure, change something, or say what you suspect: \`task verify --hypothesis "…"\`.
  The third failure blocks the task until the owner runs \`task reopen\`.
- If you cannot go on, stop and say why: \`task block --class CLASS --evidence "…"\`.
- For a second opinion, give the output of \`task report --brief\` to a child or another session.
- Before you leave unfinished work: \`task handoff --next "…" --tried "…" --fact "…" --guess "…"\`.
  The next session begins with \`task resume\`, and believes git over the notes.
- End with \`task report\`, and give the owner its status as printed.
- A child reports to its parent before it ends: what it did, what it checked, and what is left.
`;
