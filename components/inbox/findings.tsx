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
import type { Finding, FindingType } from '@/lib/scores/digest/findings';
import { Button } from '../ui/button';
import { cn } from '../ui/cn';
import { Link } from '../ui/link';

/** This many fit in one row with their details. */
const FEW = 2;
const MOST_HEADLINES = 5;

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

function Headline({ finding: { type, title, detail, href } }: { finding: Finding }) {
  return (
    <Link
      href={href}
      title={`${title}. ${detail}`}
      className="flex h-7 items-center gap-1.5 rounded-full border px-2.5 text-xs -outline-offset-2 hover:bg-hover *:first:size-3.5"
    >
      {ICONS[type]}
      <span className="truncate">{title}</span>
    </Link>
  );
}

function InFull({ finding: { type, title, detail, href } }: { finding: Finding }) {
  return (
    <Link href={href} className="flex h-full gap-2.5 rounded-lg border px-3 py-2 hover:bg-subtle *:first:mt-0.5">
      {ICONS[type]}
      <span className="wrap-anywhere min-w-0">
        <span className="font-medium">{title}</span>{' '}
        <span className="block text-muted text-xs leading-4.5">{detail}</span>
      </span>
    </Link>
  );
}

/** The news that is not a proposal: a row of headlines, until the owner asks for the details. */
export function Findings({ findings }: { findings: Finding[] }) {
  const [isExpanded, setExpanded] = useState<boolean | null>(null);
  const inFull = isExpanded ?? findings.length <= FEW;
  const shown = inFull ? findings : findings.slice(0, MOST_HEADLINES);
  const more = findings.length > shown.length ? `All ${findings.length}` : 'Details';
  return (
    <div className="flex items-start gap-1.5 pr-2 pb-3 pl-4">
      <ul
        aria-label="News"
        className={cn(
          'min-w-0 flex-1 gap-1.5',
          inFull ? 'grid grid-cols-1 xl:grid-cols-2' : 'flex max-lg:overflow-x-auto',
        )}
      >
        {shown.map((finding) => (
          <li
            key={finding.id}
            className={inFull ? undefined : 'min-w-0 max-lg:max-w-72 max-lg:shrink-0 lg:max-w-max lg:flex-1'}
          >
            {inFull ? <InFull finding={finding} /> : <Headline finding={finding} />}
          </li>
        ))}
      </ul>
      <Button variant="ghost" size="sm" aria-expanded={inFull} onClick={() => setExpanded(!inFull)}>
        {inFull ? 'Less' : more}
      </Button>
    </div>
  );
}
