'use client';

import type { Turn } from '@/lib/history/sessions/turns';
import { Badge } from '../ui/badge';
import { cn } from '../ui/cn';
import { Time } from '../ui/time';
import { Highlighted } from './highlighted';

interface TurnListProps {
  turns: Turn[];
  /** The time of the turn that a search led to. */
  hitAt?: string;
  pattern: string;
}

/** After the frame in which the router scrolls a new page to its top. */
function reveal(turn: HTMLElement | null): void {
  requestAnimationFrame(() => (turn?.querySelector('mark') ?? turn)?.scrollIntoView({ block: 'center' }));
}

export function TurnList({ turns, hitAt, pattern }: TurnListProps) {
  return (
    <ol aria-label="What you typed" className="divide-y rounded-lg border">
      {turns.map(({ id, at, text, form }) => (
        <li
          key={id}
          ref={at === hitAt ? reveal : undefined}
          aria-current={at === hitAt || undefined}
          className="flex gap-x-6 gap-y-0.5 px-4 py-3 aria-[current]:bg-accent-soft max-sm:flex-col"
        >
          <span className="w-32 shrink-0 text-muted text-xs tabular-nums leading-5">
            <Time at={at} as="minute" />
          </span>
          <p
            dir="auto"
            className={cn('wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap', form === 'command' && 'font-mono')}
          >
            <Highlighted text={text} pattern={pattern} />
          </p>
          {form === 'feedback' && <Badge className="self-start">Typed into a rejection</Badge>}
        </li>
      ))}
    </ol>
  );
}
