import { cn } from './cn';

/** A thin bar filled to `fraction`. It only illustrates: put the figure beside it. */
export function Meter({ fraction, className }: { fraction: number; className?: string }) {
  return (
    <span aria-hidden className={cn('block h-1 overflow-hidden rounded-full bg-hover text-chart-1', className)}>
      <span
        className="block h-full rounded-full bg-current transition-[width]"
        style={{ width: `${Math.min(1, fraction) * 100}%` }}
      />
    </span>
  );
}
