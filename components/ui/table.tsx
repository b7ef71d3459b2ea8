import type { ComponentProps } from 'react';
import { cn } from './cn';
import { ScrollArea } from './scroll-area';

/** Holds a plain `thead` and `tbody` with `Th` and `Td` cells. It scrolls sideways where it does not fit. */
export function Table({ label, className, ...props }: ComponentProps<'table'> & { label: string }) {
  return (
    <ScrollArea label={label} className="rounded-lg border">
      <table
        aria-label={label}
        className={cn('w-full text-left [&_tbody_tr]:border-t [&_thead]:bg-subtle', className)}
        {...props}
      />
    </ScrollArea>
  );
}

interface CellProps {
  numeric?: boolean;
}

export function Th({ numeric, className, ...props }: ComponentProps<'th'> & CellProps) {
  return (
    <th
      scope="col"
      className={cn('whitespace-nowrap px-3 py-2 font-medium text-muted text-xs', numeric && 'text-right', className)}
      {...props}
    />
  );
}

export function Td({ numeric, className, ...props }: ComponentProps<'td'> & CellProps) {
  return <td className={cn('px-3 py-2.5 align-top', numeric && 'text-right tabular-nums', className)} {...props} />;
}
