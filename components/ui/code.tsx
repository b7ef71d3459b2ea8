import type { ComponentProps } from 'react';
import { cn } from './cn';
import { ScrollArea } from './scroll-area';

export function Code({ className, ...props }: ComponentProps<'code'>) {
  return (
    <code
      className={cn('wrap-anywhere rounded bg-hover px-1 py-0.5 font-mono text-ink text-xs', className)}
      {...props}
    />
  );
}

export function CodeBlock({ label, children, className }: { label: string; children: string; className?: string }) {
  return (
    <ScrollArea label={label} className={cn('max-h-96 rounded-lg border bg-subtle px-3.5 py-3 text-left', className)}>
      <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-5">{children}</pre>
    </ScrollArea>
  );
}
