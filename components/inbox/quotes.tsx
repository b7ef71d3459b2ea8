import { ChevronsDownUp, ChevronsUpDown, X } from 'lucide-react';
import { useState } from 'react';
import type { Quote } from '@/lib/views/inbox/view';
import { Button } from '../ui/button';
import { useProjectName } from '../ui/project-name';
import { Time } from '../ui/time';
import { Context } from './context';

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
      {showsTurns && <Context quote={quote} />}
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
