import { CircleDot, type LucideIcon, MessageSquareQuote, NotebookPen, RefreshCw, Repeat, Shapes } from 'lucide-react';
import { cn } from '../ui/cn';

const ICONS = new Map<string, LucideIcon>([
  ['routine', Repeat],
  ['loop', RefreshCw],
  ['content', NotebookPen],
  ['craft', Shapes],
  ['voice', MessageSquareQuote],
]);

export function KindLabel({ kind, className }: { kind: string; className?: string }) {
  const Icon = ICONS.get(kind) ?? CircleDot;
  return (
    <span className={cn('inline-flex shrink-0 items-center gap-1.5', className)}>
      <Icon className="size-3 text-muted" />
      {kind}
    </span>
  );
}
