import { type MouseEvent, useEffect, useRef } from 'react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { RefinedMark } from '../refine/buttons';
import { Checkbox } from '../ui/checkbox';
import { cn } from '../ui/cn';
import { Link } from '../ui/link';
import { ProjectName } from '../ui/project-name';
import { KindLabel } from './kind-label';
import { RowStatus } from './status';

/** Tailwind's `lg`, from which the detail stands beside the list. */
const HAS_PANE = '(min-width: 64rem)';

interface RowProps {
  proposal: ProposalView;
  href: string;
  isNew: boolean;
  isSelected: boolean;
  isTicked: boolean;
  onSelect(): void;
  onTick(): void;
}

export function Row({ proposal, href, isNew, isSelected, isTicked, onSelect, onTick }: RowProps) {
  const link = useRef<HTMLAnchorElement>(null);
  const wasDrawn = useRef(false);
  useEffect(() => {
    const isMove = wasDrawn.current;
    wasDrawn.current = true;
    const row = link.current?.parentElement;
    const list = row?.parentElement;
    if (!isSelected || !row || !list) return;
    // By hand, since `scrollIntoView` would scroll the page too, and move where Tab starts.
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
    // With no pane it is the page that scrolls.
    if (isMove && !window.matchMedia(HAS_PANE).matches) row.scrollIntoView({ block: 'nearest' });
    if (document.activeElement?.matches('li > a') && list.contains(document.activeElement)) link.current?.focus();
  }, [isSelected]);

  function showInPane(event: MouseEvent) {
    const wantsOwnPage = event.ctrlKey || event.metaKey || event.shiftKey || (isSelected && event.detail === 0);
    if (wantsOwnPage || !window.matchMedia(HAS_PANE).matches) return;
    event.preventDefault();
    onSelect();
  }

  return (
    <li
      className={cn(
        'relative flex scroll-mt-32 rounded-lg hover:bg-subtle',
        isSelected && 'bg-accent-soft hover:bg-accent-soft max-sm:pointer-coarse:bg-transparent',
      )}
    >
      {!proposal.decidedAt && (
        <Checkbox
          aria-label={`Select “${proposal.title}”`}
          checked={isTicked}
          onCheckedChange={onTick}
          className="mt-3.25 ml-2.5 size-3.5 data-[state=unchecked]:bg-transparent data-[state=unchecked]:opacity-60"
        />
      )}
      <Link
        ref={link}
        href={href}
        aria-current={isSelected || undefined}
        onClick={showInPane}
        className="min-w-0 flex-1 rounded-lg p-2.5 -outline-offset-2"
      >
        <span className="flex items-start justify-between gap-2">
          <span dir="auto" className="wrap-anywhere line-clamp-2 font-medium">
            {proposal.title}
          </span>
          <RowStatus proposal={proposal} isNew={isNew} />
        </span>
        <span className="mt-0.5 block text-xs first-letter:uppercase">{proposal.costInWords}</span>
        <span className="mt-0.5 flex gap-1.5 whitespace-nowrap text-muted text-xs">
          <KindLabel kind={proposal.kind} /> ·{' '}
          <span className="truncate">
            <ProjectName project={proposal.project} />
          </span>
          {proposal.by === 'refine' && <RefinedMark className="ml-auto h-4" />}
        </span>
      </Link>
    </li>
  );
}
