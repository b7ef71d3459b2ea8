import { ChevronDown } from 'lucide-react';
import { Button } from '../ui/button';
import { Menu } from '../ui/menu';
import { useInbox } from './actions';
import { PROPOSAL_KEYS } from './keys';

interface RejectButtonProps {
  label?: string;
  /** Off while another such button has the keys. */
  hasKeys?: boolean;
  onReject(reason?: string): void;
}

/** Rejects at once. The reasons are one step further, so they are never in the way. */
export function RejectButton({ label = 'Reject', hasKeys = true, onReject }: RejectButtonProps) {
  const { reasons } = useInbox();
  const { reject, reason } = PROPOSAL_KEYS;
  return (
    <div className="flex">
      <Button hotkey={hasKeys ? reject.keys : undefined} className="rounded-r-none" onClick={() => onReject()}>
        {label}
      </Button>
      <Menu
        heading="Reject because"
        items={Object.entries(reasons).map(([id, words]) => ({ label: words, onSelect: () => onReject(id) }))}
        trigger={
          <Button
            size="icon"
            hotkey={hasKeys ? reason.keys : undefined}
            aria-label="Give a reason"
            title={`${reason.label} (${reason.keys})`}
            className="-ml-px h-8 w-6 rounded-l-none text-muted"
          >
            <ChevronDown />
          </Button>
        }
      />
    </div>
  );
}
