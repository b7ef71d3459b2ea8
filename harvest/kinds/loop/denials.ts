import { and, eq } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { Occurrence, Pattern } from '@/harvest/drafting/pattern';
import { groupBy } from '@/lib/base/collections';
import { oneLine } from '@/lib/base/files/markdown';
import type { Detector } from '../detector';

const MAX_REASON = 160;
/** The gate refuses by design, and logs what matters about that itself. */
const OWN_GATE = /definition of done|pantry-signals/i;

/** A reason without what differs each time: the hook's own command line, paths and numbers. */
function gistOf(reason: string): string {
  const [line = ''] = reason
    .replace(/^\s*\[[^\]\n]*\]:/, '')
    .trim()
    .split('\n');
  return oneLine(line)
    .replace(/["'`]?[\w.~@-]*(?:[/\\][\w.@-]+)+["'`]?/g, '<path>')
    .replace(/\b\d+\b/g, '<number>')
    .replace(/[.!]+$/, '')
    .slice(0, MAX_REASON);
}

function toPattern(reason: string, occurrences: Occurrence[]): Pattern {
  return {
    occurrences,
    draft: () => ({
      title: `Stop running into the hook that says "${reason}"`,
      gist: 'Tell the agent what a hook keeps refusing',
      why: 'In each session a hook refused a tool call with this same reason.',
      weight: 0.9,
      change: {
        type: 'rule',
        file: 'rules',
        text: `A hook refuses some actions with "${reason}". Follow that from the start, and do not work around it.`,
        citations: [],
      },
    }),
  };
}

/** A hook that keeps refusing the same thing holds a rule that the agent was never told. */
export const detectDenials: Detector = ({ db }) => {
  const denials = db
    .select()
    .from(events)
    .where(and(eq(events.type, 'denial'), eq(events.by, 'hook')))
    .orderBy(events.at)
    .all();
  const explained = denials.flatMap((denial) =>
    denial.detail && !OWN_GATE.test(denial.detail) ? { ...denial, reason: gistOf(denial.detail) } : [],
  );
  return [...groupBy(explained, ({ reason }) => reason.toLowerCase()).values()].flatMap((same) => {
    const reason = same[0]?.reason;
    if (!reason) return [];
    const pattern = `A hook refused: ${reason}`;
    return toPattern(
      reason,
      same.map(({ id, harness, session, at, subject }) => ({
        source: `denial ${id}`,
        harness,
        session,
        at,
        pattern,
        quote: `A hook refused ${subject}: ${reason}`,
      })),
    );
  });
};
