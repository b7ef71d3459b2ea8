import prettyBytes from 'pretty-bytes';
import { cn } from '../ui/cn';
import { Meter } from '../ui/meter';

/** Below this, a bar would look like none. */
const SLIVER = 0.02;

export function SizeBar({ bytes, largest, className }: { bytes: number; largest: number; className?: string }) {
  return (
    <span className={cn('flex shrink-0 items-center gap-3', className)}>
      <Meter fraction={bytes === 0 ? 0 : Math.max(SLIVER, bytes / largest)} className="h-2 flex-1" />
      <span className="w-16 whitespace-nowrap text-right tabular-nums">{prettyBytes(bytes)}</span>
    </span>
  );
}
