import type { ComponentProps } from 'react';
import { cn } from './cn';

/** A box that scrolls, by keyboard too. */
export function ScrollArea({ label, className, ...props }: ComponentProps<'div'> & { label: string }) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls, and a section would be a landmark.
    <div
      role="group"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari cannot scroll it by keyboard otherwise.
      tabIndex={0}
      className={cn('relative min-w-0 overflow-auto', className)}
      {...props}
    />
  );
}
