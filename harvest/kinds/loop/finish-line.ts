import { and, inArray } from 'drizzle-orm';
import { signals } from '@/db/schema';
import type { Draft } from '@/harvest/drafting/pattern';
import { groupBy } from '@/lib/base/collections';
import { ownSignals } from '@/lib/signals/ledger/list';
import type { Change } from '@/lib/signals/proposals/change';
import { MISSED_PATTERN, OUTSIDE_SCOPE_PATTERN } from '@/lib/tasks/close/delivery';
import { SKIPPED_PATTERN, WROTE_PAST_PATTERN } from '@/lib/tasks/gate/texts';
import type { Detector } from '../detector';

const rule = (text: string): Change => ({ type: 'rule', file: 'rules', text, citations: [] });

/** What to propose for each of the fixed patterns that the gate and the delivery check log. */
const REMEDIES = new Map<string, Pick<Draft, 'title' | 'change'>>([
  [
    SKIPPED_PATTERN,
    {
      title: 'Make the definition of done quicker to agree',
      change: rule('For a small change, propose a one-line goal and one check, and ask only for a yes.'),
    },
  ],
  [
    WROTE_PAST_PATTERN,
    {
      title: 'Write nothing before there is a definition of done',
      change: rule('Until `done:` is set, change no file in the project, whether by an edit or by a script.'),
    },
  ],
  [
    MISSED_PATTERN,
    {
      title: 'Verify a task before ending the session',
      change: rule(
        'Before you stop, run `pantry-signals task verify`. If it does not pass, hand the task off or block it.',
      ),
    },
  ],
  [
    OUTSIDE_SCOPE_PATTERN,
    {
      title: 'Ask before editing outside the agreed scope',
      change: rule('When a task needs a file that is out of its scope, stop and ask before you edit it.'),
    },
  ],
]);

export const FINISH_LINE_PATTERNS = [...REMEDIES.keys()];

/** A definition of done that keeps being skipped or missed. */
export const detectFinishLineTrouble: Detector = ({ pantry, db }) => {
  const logged = db
    .select()
    .from(signals)
    .where(and(ownSignals(pantry), inArray(signals.pattern, FINISH_LINE_PATTERNS)))
    .all();
  return [...groupBy(logged, ({ pattern }) => pattern)].map(([pattern, lines]) => ({
    occurrences: lines.map(({ id, harness, session, at }) => ({
      source: id,
      signal: id,
      harness,
      session,
      at,
      pattern,
      quote: pattern,
    })),
    draft() {
      const remedy = REMEDIES.get(pattern);
      return remedy
        ? { ...remedy, gist: remedy.title, why: 'The same thing was logged in each of these sessions.', weight: 0.6 }
        : null;
    },
  }));
};
