'use client';

import { cn } from './cn';
import { formatNumber } from './format';
import { Link } from './link';
import { useQuery } from './use-query';

interface TabsProps {
  label: string;
  /** The query parameter that holds the choice. */
  param: string;
  current: string;
  tabs: { value: string; label: string; count?: number }[];
}

/** Tabs that are links, so that the choice lives in the URL. */
export function Tabs({ label, param, current, tabs }: TabsProps) {
  const { hrefWith } = useQuery();
  return (
    <nav aria-label={label} className="flex flex-wrap gap-1">
      {tabs.map((tab) => (
        <Link
          key={tab.value}
          href={hrefWith({ [param]: tab.value })}
          scroll={false}
          aria-current={tab.value === current ? 'page' : undefined}
          className={cn(
            'flex h-7 items-center gap-1.5 rounded-md px-2.5 font-medium',
            tab.value === current ? 'bg-hover' : 'text-muted hover:text-ink',
          )}
        >
          {tab.label}{' '}
          {tab.count !== undefined && (
            <span className="font-normal text-muted text-xs tabular-nums">{formatNumber(tab.count)}</span>
          )}
        </Link>
      ))}
    </nav>
  );
}
