import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';

const CONTROL = 'w-full min-w-0 rounded-md border border-line-strong bg-raised px-2.5 focus-visible:-outline-offset-1';

export interface Option {
  value: string;
  label: string;
}

export function Input({ className, ...props }: ComponentProps<'input'>) {
  return <input className={cn(CONTROL, 'h-8', className)} {...props} />;
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>) {
  return <textarea className={cn(CONTROL, 'block py-2', className)} {...props} />;
}

export function Select({ options, className, ...props }: ComponentProps<'select'> & { options: Option[] }) {
  return (
    <span className={cn('relative inline-flex h-8 min-w-0 items-center', className)}>
      <select className={cn(CONTROL, 'h-full appearance-none truncate pr-6')} {...props}>
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute right-1.5 size-3.5 text-faint" />
    </span>
  );
}

/** A label above the one control inside it. */
export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label className="flex min-w-0 flex-col gap-1.5">
      <span className="font-medium text-muted text-xs">{label}</span>
      {children}
    </label>
  );
}
