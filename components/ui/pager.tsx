'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';
import { cn } from './cn';
import { formatNumber } from './format';
import { LinkButton } from './link';
import { useQuery } from './use-query';

interface PagerProps {
  /** From 1. */
  page: number;
  pageSize: number;
  total: number;
  className?: string;
}

/** Steps through `?page=`. It is absent while everything fits on one page. */
export function Pager({ page, pageSize, total, className }: PagerProps) {
  const { hrefWith } = useQuery();
  const last = Math.max(1, Math.ceil(total / pageSize));
  if (last === 1 && page === 1) return null;

  const step = (label: string, target: number, icon: ReactNode) =>
    target < 1 || target > last ? (
      <Button size="icon" aria-label={label} disabled>
        {icon}
      </Button>
    ) : (
      <LinkButton size="icon" aria-label={label} href={hrefWith({ page: String(target) })}>
        {icon}
      </LinkButton>
    );
  const range = [(page - 1) * pageSize + 1, page * pageSize].map((row) => formatNumber(Math.min(row, total)));

  return (
    <nav aria-label="Pages" className={cn('flex items-center gap-1.5', className)}>
      <p className="mr-auto text-muted text-xs tabular-nums">
        {range.join('–')} of {formatNumber(total)}
      </p>
      {step('Previous page', Math.min(page - 1, last), <ChevronLeft />)}
      {step('Next page', page + 1, <ChevronRight />)}
    </nav>
  );
}
