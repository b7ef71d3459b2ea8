'use client';

import {
  BellOff,
  CircleCheck,
  CircleDashed,
  Hand,
  LockOpen,
  SlidersHorizontal,
  TrendingUp,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Finding, FindingType } from '@/lib/digest/findings';
import { Button } from '../ui/button';
import { cn } from '../ui/cn';
import { Link } from '../ui/link';

const SHOWN_AT_FIRST = 6;

const ICONS: Record<FindingType, ReactNode> = {
  waiting: <Hand className="text-warn" />,
  relapsed: <TrendingUp className="text-bad" />,
  unreadable: <TriangleAlert className="text-bad" />,
  advice: <SlidersHorizontal className="text-accent" />,
  silent: <BellOff className="text-warn" />,
  unused: <CircleDashed className="text-warn" />,
  worked: <CircleCheck className="text-good" />,
  unlocked: <LockOpen className="text-accent" />,
};

/** The news that is not a proposal, a line each until the owner asks for the details. */
export function Findings({ findings }: { findings: Finding[] }) {
  const [isExpanded, setExpanded] = useState(false);
  const shown = isExpanded ? findings : findings.slice(0, SHOWN_AT_FIRST);
  const hidden = findings.length - shown.length;
  return (
    <div className="flex items-start gap-x-2 px-2 pb-2.5 max-sm:flex-col">
      <ul aria-label="News" className="grid w-full min-w-0 grid-cols-1 gap-x-2 xl:grid-cols-2">
        {shown.map(({ id, type, title, detail, href }) => (
          <li key={id}>
            <Link
              href={href}
              title={detail}
              className="flex gap-2 rounded-md px-2 py-1 hover:bg-subtle [&>svg]:mt-0.75 [&>svg]:size-3.5"
            >
              {ICONS[type]}
              <span className={cn('min-w-0 text-muted', isExpanded ? 'wrap-anywhere' : 'truncate')}>
                <span className={cn('mr-1 text-ink', isExpanded && 'block')}>{title}</span> {detail}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      <Button variant="ghost" size="sm" aria-expanded={isExpanded} onClick={() => setExpanded(!isExpanded)}>
        {isExpanded ? 'Less' : hidden > 0 ? `${hidden} more` : 'Details'}
      </Button>
    </div>
  );
}
