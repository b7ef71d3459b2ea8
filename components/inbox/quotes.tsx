import { ChevronsDownUp, ChevronsUpDown, X } from 'lucide-react';
import { useState } from 'react';
import type { Quote } from '@/lib/views/inbox/view';
import { sessionHref } from '../ledger/session-href';
import { Button } from '../ui/button';
import { cn } from '../ui/cn';
import { Link } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { useProjectName } from '../ui/project-name';
import { Time } from '../ui/time';
import { useLoaded } from '../ui/use-loaded';
import { useInbox } from './actions';

function Turns({ quote: { harness, session, at } }: { quote: Quote }) {
  const { actions } = useInbox();
  const result = useLoaded(() => actions.turns({ harness, session, at }));
  return (
    <Loaded result={result}>
      {(turns) =>
        turns.length === 0 ? (
          <p className="text-muted text-xs">No text of this session is stored on this machine.</p>
        ) : (
          <div className="rounded-md bg-subtle p-3">
            <ol aria-label="Your turns around this quote">
              {turns.map(({ id, text, isMatch }) => (
                <li
                  key={id}
                  className={cn('border-l-2 py-1 pl-3', isMatch ? 'border-accent' : 'border-line-strong text-muted')}
                >
                  <p dir="auto" className="wrap-anywhere line-clamp-6 whitespace-pre-wrap">
                    {text}
                  </p>
                </li>
              ))}
            </ol>
            <Link href={sessionHref({ harness, session })} className="link mt-2 inline-block text-xs">
              The whole session
            </Link>
          </div>
        )
      }
    </Loaded>
  );
}

function QuoteRow({ quote, onDrop }: { quote: Quote; onDrop?(quote: Quote): void }) {
  const [showsTurns, setShowsTurns] = useState(false);
  const projectName = useProjectName();
  const place = [quote.project && projectName(quote.project), quote.harnessName, quote.scripted && 'scripted'];
  return (
    <li className="group flex flex-col gap-2 py-2.5 pr-2 pl-3.5">
      <div className="flex items-start gap-0.5">
        <div className="mr-2 min-w-0 flex-1">
          {quote.quote ? (
            <blockquote dir="auto" className="wrap-anywhere text-base">
              {quote.quote}
            </blockquote>
          ) : (
            <p className="text-muted italic">Not quoted, since the project is private.</p>
          )}
          <p className="wrap-anywhere text-muted text-xs leading-5">
            <Time at={quote.at} /> · {place.filter(Boolean).join(' · ')}
          </p>
        </div>
        {onDrop && (
          <Button
            variant="ghost"
            size="icon"
            aria-label="Drop this quote"
            title="Drop this quote"
            className="pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100"
            onClick={() => onDrop(quote)}
          >
            <X />
          </Button>
        )}
        {quote.quote && (
          <Button variant="ghost" size="sm" aria-expanded={showsTurns} onClick={() => setShowsTurns(!showsTurns)}>
            {showsTurns ? <ChevronsDownUp /> : <ChevronsUpDown />}
            <span className="max-sm:sr-only">Context</span>
          </Button>
        )}
      </div>
      {showsTurns && <Turns quote={quote} />}
    </li>
  );
}

export function Quotes({ quotes, onDrop }: { quotes: Quote[]; onDrop?(quote: Quote): void }) {
  return (
    <ul aria-label="Quotes" className="divide-y rounded-lg border">
      {quotes.map((quote) => (
        <QuoteRow key={quote.signal} quote={quote} onDrop={onDrop} />
      ))}
    </ul>
  );
}
