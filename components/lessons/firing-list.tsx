'use client';

import { useState } from 'react';
import type { FiringResult } from '@/lib/lessons/judge/firings';
import type { ScoredLesson } from '@/lib/lessons/judge/list';
import type { Overruling } from '@/lib/lessons/judge/overrule';
import type { Result } from '@/lib/views/result';
import { Button } from '../ui/button';
import { Select } from '../ui/fields';
import { Time } from '../ui/time';
import { useAction } from '../ui/use-action';

export type Judge = (overruling: Overruling) => Promise<Result>;

const SHOWN_AT_FIRST = 5;
const OUTCOMES: { value: FiringResult; label: string }[] = [
  { value: 'helped', label: 'Helped' },
  { value: 'not-helped', label: 'Did not help' },
  { value: 'cannot-tell', label: 'Cannot tell' },
];

export function FiringList({ lesson: { id, firings }, judge }: { lesson: ScoredLesson; judge: Judge }) {
  const { run } = useAction();
  const [showsAll, setShowsAll] = useState(false);
  if (firings.length === 0) return null;

  function choose(session: string, chosen: string): void {
    const outcome = OUTCOMES.find(({ value }) => value === chosen)?.value;
    if (outcome) run(() => judge({ lesson: id, session, outcome }));
  }

  return (
    <>
      <ul aria-label={`Firings of ${id}`} className="w-full divide-y rounded-lg border">
        {(showsAll ? firings : firings.slice(0, SHOWN_AT_FIRST)).map((firing) => (
          <li key={firing.id} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-3 py-2">
            <div className="wrap-anywhere min-w-0 flex-1 basis-56">
              <p>{firing.reason}</p>
              <p className="text-muted text-xs">
                <Time at={firing.at} as="minute" /> · {firing.on} · {firing.harness} · {firing.session}
              </p>
            </div>
            <Select
              aria-label={`Outcome in session ${firing.session}`}
              value={firing.outcome}
              options={OUTCOMES}
              onChange={(event) => choose(firing.session, event.target.value)}
            />
          </li>
        ))}
      </ul>
      {!showsAll && firings.length > SHOWN_AT_FIRST && (
        <Button variant="ghost" size="sm" onClick={() => setShowsAll(true)}>
          Show all {firings.length} firings
        </Button>
      )}
    </>
  );
}
