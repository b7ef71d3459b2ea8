import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ComponentProps } from 'react';
import { TONES, type Tone } from './badge';
import { cn } from './cn';

const ICONS = { neutral: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

/** A message that stays on the page. */
export function Callout({ tone = 'neutral', className, children, ...props }: ComponentProps<'div'> & { tone?: Tone }) {
  const Icon = ICONS[tone];
  return (
    <div className={cn('flex gap-2.5 rounded-lg px-3 py-2.5', TONES[tone], className)} {...props}>
      <Icon className="mt-0.5" />
      <div className="wrap-anywhere min-w-0 flex-1 text-ink">{children}</div>
    </div>
  );
}
