import prettyBytes from 'pretty-bytes';
import type { ReactNode } from 'react';
import type { Fix, Result } from '@/lib/tidy/history';
import { Badge, type Tone } from '../ui/badge';
import { Code } from '../ui/code';
import { TYPE_NAMES } from './type-names';

const OUTCOMES: Record<(Fix | Result)['outcome'], { word: string; tone: Tone }> = {
  done: { word: 'Done', tone: 'good' },
  skipped: { word: 'Skipped', tone: 'neutral' },
  failed: { word: 'Failed', tone: 'bad' },
  started: { word: 'Not finished', tone: 'warn' },
  deleted: { word: 'Deleted', tone: 'good' },
  refused: { word: 'Refused', tone: 'warn' },
  restored: { word: 'Restored', tone: 'accent' },
};

function Row({
  outcome,
  children,
  trailing,
}: {
  outcome: keyof typeof OUTCOMES;
  children: ReactNode;
  trailing?: ReactNode;
}) {
  const { word, tone } = OUTCOMES[outcome];
  return (
    <li className="flex min-h-7 items-baseline gap-3">
      <Badge tone={tone} className="min-w-16 justify-center">
        {word}
      </Badge>
      <div className="wrap-anywhere min-w-0 flex-1">{children}</div>
      {trailing}
    </li>
  );
}

interface OutcomesProps<R> {
  fixes: Fix[];
  results: R[];
  actionFor?(result: R): ReactNode;
}

/** What a run did, a line each. */
export function Outcomes<R extends Result>({ fixes, results, actionFor }: OutcomesProps<R>) {
  if (fixes.length + results.length === 0) return null;
  return (
    <ul className="flex flex-col gap-1">
      {fixes.map(({ name, outcome, detail }) => (
        <Row key={`${name} ${outcome}`} outcome={outcome}>
          <Code>{name}</Code> <span className="whitespace-pre-wrap text-muted">{detail}</span>
        </Row>
      ))}
      {results.map((result) => {
        const { id, type, name, commit, bytes, outcome, reason } = result;
        const size = bytes > 0 && <span className="whitespace-nowrap tabular-nums">{prettyBytes(bytes)}</span>;
        return (
          <Row key={id} outcome={outcome} trailing={actionFor?.(result) || size}>
            <span className="text-muted">{TYPE_NAMES[type].one}</span> {name}{' '}
            {commit && <Code title={commit}>{commit.slice(0, 10)}</Code>}
            {reason && <p className="text-muted text-xs">{reason}</p>}
          </Row>
        );
      })}
    </ul>
  );
}
