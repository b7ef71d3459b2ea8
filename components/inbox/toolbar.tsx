import { Check, SquareTerminal } from 'lucide-react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { cn } from '../ui/cn';
import { PROPOSAL_KEYS as KEYS } from './keys';
import { RejectButton } from './reject-button';
import type { Triage } from './triage';

interface ToolbarProps {
  proposal: ProposalView;
  triage: Triage;
  /** Off while the reject keys act on a selection. */
  hasRejectKeys: boolean;
  onEdit(): void;
  onApply(): void;
  onPrompt(): void;
}

/** Keeps the buttons in one row on a small laptop. */
const TIGHT =
  'lg:@max-[55rem]:gap-1 lg:@max-[55rem]:[&_button]:text-xs lg:@max-[55rem]:[&_[aria-keyshortcuts]:not([aria-haspopup])]:px-2';

export function Toolbar({ proposal, triage, hasRejectKeys, onEdit, onApply, onPrompt }: ToolbarProps) {
  const { status, decidedAt, snoozedUntil, appliedAt, needs } = proposal;
  const isAccepted = status === 'accepted' || status === 'edited';
  return (
    <div
      role="toolbar"
      aria-label="Decide"
      className={cn(
        'sticky top-0 z-10 flex min-h-12 flex-wrap items-center gap-1.5 border-b bg-surface px-4 py-[7.5px] @3xl:px-6',
        TIGHT,
      )}
    >
      {!isAccepted && (
        <Button variant="primary" hotkey={KEYS.accept.keys} onClick={triage.accept}>
          <Check className="@max-[55rem]:hidden" />
          Accept
        </Button>
      )}
      {!needs && !appliedAt && (
        <Button variant={isAccepted ? 'primary' : 'secondary'} hotkey={KEYS.apply.keys} onClick={onApply}>
          {isAccepted ? 'Apply' : 'Accept and apply'}
        </Button>
      )}
      {appliedAt ? (
        <ActionButton action={triage.undoApply} done="The files are as they were">
          Undo apply
        </ActionButton>
      ) : (
        <Button hotkey={KEYS.edit.keys} onClick={onEdit}>
          {isAccepted ? 'Edit' : 'Edit then accept'}
        </Button>
      )}
      {status !== 'rejected' && !appliedAt && <RejectButton hasKeys={hasRejectKeys} onReject={triage.reject} />}
      {!decidedAt && !snoozedUntil && (
        <Button hotkey={KEYS.snooze.keys} onClick={triage.snooze}>
          Snooze
        </Button>
      )}
      {(decidedAt || snoozedUntil) && !appliedAt && (
        <ActionButton
          hotkey={KEYS.reopen.keys}
          action={triage.reopen}
          done={decidedAt ? 'Verdict undone' : 'Snooze ended'}
        >
          {decidedAt ? 'Undo verdict' : 'End snooze'}
        </ActionButton>
      )}
      <Button hotkey={KEYS.prompt.keys} onClick={onPrompt}>
        <SquareTerminal className="@max-[55rem]:hidden" />
        Make me a prompt
      </Button>
    </div>
  );
}
