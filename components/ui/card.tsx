import type { ComponentProps } from 'react';
import { cn } from './cn';

/** Padded by default. For a list of rows, pass `className="divide-y p-0"`. */
export function Card({ className, ...props }: ComponentProps<'div'>) {
  return <div className={cn('min-w-0 rounded-lg border bg-surface p-4', className)} {...props} />;
}
