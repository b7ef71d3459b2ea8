import { CircleAlert, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from './cn';
import { LinkButton } from './link';
import { RetryButton } from './retry-button';

interface EmptyStateProps {
  icon?: ReactNode;
  title: string;
  /** What was checked, and what to do next. */
  children?: ReactNode;
  action?: ReactNode;
  className?: string;
}

export function EmptyState({ icon, title, children, action, className }: EmptyStateProps) {
  return (
    <div className={cn('flex flex-col items-center rounded-lg border px-6 py-14 text-center', className)}>
      {icon && (
        <div className="mb-4 flex size-10 items-center justify-center rounded-xl border bg-subtle text-muted *:size-5">
          {icon}
        </div>
      )}
      <h2 className="font-semibold text-base">{title}</h2>
      {children && <div className="wrap-anywhere mt-1 max-w-md text-pretty text-muted">{children}</div>}
      {action && <div className="mt-5 flex max-w-full flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function NoMatches({ clearHref, className }: { clearHref: string; className?: string }) {
  return (
    <EmptyState
      icon={<SearchX />}
      title="Nothing matches"
      action={<LinkButton href={clearHref}>Clear the filters</LinkButton>}
      className={className}
    >
      Every filter and every word of a search has to match.
    </EmptyState>
  );
}

export function ErrorState({ message }: { message: string }) {
  return (
    <div role="alert">
      <EmptyState icon={<CircleAlert className="text-bad" />} title="This could not be read" action={<RetryButton />}>
        <p className="whitespace-pre-wrap">{message}</p>
      </EmptyState>
    </div>
  );
}

export function LoadingState({ label = 'Loading' }: { label?: string }) {
  return (
    <div role="status" className="flex flex-col gap-3 motion-safe:animate-pulse">
      <span className="sr-only">{label}</span>
      <div className="mb-2 h-6 w-40 rounded-md bg-hover" />
      <div className="h-14 rounded-lg bg-subtle" />
      <div className="h-14 rounded-lg bg-subtle" />
      <div className="h-14 rounded-lg bg-subtle" />
    </div>
  );
}
