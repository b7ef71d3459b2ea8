import type { Turn } from '@/lib/history/sessions/turns';
import { Badge } from '../ui/badge';
import { cn } from '../ui/cn';
import { Time } from '../ui/time';

export function TurnList({ turns }: { turns: Turn[] }) {
  return (
    <ol aria-label="What you typed" className="divide-y rounded-lg border">
      {turns.map(({ id, at, text, form }) => (
        <li key={id} className="flex gap-x-6 gap-y-0.5 px-4 py-3 max-sm:flex-col">
          <span className="w-32 shrink-0 text-muted text-xs tabular-nums leading-5">
            <Time at={at} as="minute" />
          </span>
          <p
            dir="auto"
            className={cn('wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap', form === 'command' && 'font-mono')}
          >
            {text}
          </p>
          {form === 'feedback' && <Badge className="self-start">Typed into a rejection</Badge>}
        </li>
      ))}
    </ol>
  );
}
