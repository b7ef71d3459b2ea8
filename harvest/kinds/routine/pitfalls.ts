// A first try that keeps failing, with what worked instead. An agent learns that at its first failure in a session,
// which is seldom within the request, so all of the project's sessions are looked at.
import type { Case } from '@/harvest/drafting/procedure/cases';
import { codeSpan } from '@/lib/base/files/markdown';
import { sessionKey } from '@/lib/history/sessions/key';
import type { History } from '../detector';
import { commonest, type Met, sharedFix } from '../loop/errors-groups';
import { triggerFor } from '../loop/errors-signature';
import { describeFixes, errorSpan } from '../loop/errors-wording';

const MAX_PITFALLS = 2;

/** The `errors` with a known fix that lie in the way of these `commands`. */
export function pitfallsOf(
  { sessions }: History,
  errors: readonly Met[][],
  cases: readonly Case[],
  commands: readonly string[],
): string[] {
  const projects = new Set(
    cases.map(({ mention: { turn } }) => sessions.get(sessionKey(turn.harness, turn.session))?.project),
  );
  const isRun = (start: string) => commands.some((command) => `${command} `.startsWith(`${start} `));
  const pitfalls = errors.flatMap((everywhere) => {
    const { steps = [], sharing = [] } =
      sharedFix(everywhere.filter(({ session }) => projects.has(session.project))) ?? {};
    // A shell that was left in another folder fails any command alike.
    if (steps.some(({ how }) => how === 'folder')) return [];
    const isFixed = ({ command }: Met) =>
      steps.some(
        (fix) => fix.how === 'change' && fix.removed !== '' && isRun(command.replace(fix.removed, fix.added).trim()),
      );
    const inTheWay = sharing.filter((met) => isRun(met.command) || isFixed(met));
    const same = commonest(inTheWay, ({ command, signature }) => `${command} ${signature.key}`);
    const [first, second] = same;
    if (!first || !second) return [];
    const error = errorSpan(triggerFor(same.map(({ signature }) => signature)));
    return `If ${codeSpan(first.command)} fails with ${error}, ${describeFixes(steps)}.`;
  });
  return pitfalls.slice(0, MAX_PITFALLS);
}
