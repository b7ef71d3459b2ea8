import type { ProposalView } from '@/lib/views/inbox/view';
import { WriteButton } from '../refine/buttons';
import { useRefine } from '../refine/context';
import { StartButton } from '../runs/start-button';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { cn } from '../ui/cn';
import { useInbox } from './actions';
import type { DialogName } from './dialogs';
import { PROPOSAL_KEYS as KEYS } from './keys';
import { RejectButton } from './reject-button';
import type { Triage } from './triage';

interface ToolbarProps {
  proposal: ProposalView;
  triage: Triage;
  /** Off while the reject keys act on a selection. */
  hasRejectKeys: boolean;
  onOpen(dialog: DialogName): void;
}

/** Keeps the buttons in one row on a small laptop. */
const TIGHT =
  '@max-[62rem]:gap-1 @max-[62rem]:[&_button]:text-xs @max-[62rem]:[&_[aria-keyshortcuts]:not([aria-haspopup])]:px-2';
/** A thin draft has one more button, for which the others' key hints make room. */
const TIGHTER = '@max-[56rem]:[&>:not(:first-child)_[aria-hidden]:has(kbd)]:hidden';

export function Toolbar({ proposal, triage, hasRejectKeys, onOpen }: ToolbarProps) {
  const { status, decidedAt, snoozedUntil, appliedAt, needs, thin, isSkillGone } = proposal;
  const { actions } = useInbox();
  const isAccepted = status === 'accepted' || status === 'edited';
  const canApply = !needs && (!appliedAt || isSkillGone);
  // The main button is the one that finishes the job.
  const main = isSkillGone ? 'apply' : appliedAt ? null : needs ? 'prompt' : thin ? 'write' : 'apply';
  const canRefine = useRefine().refiners.length > 0 && !decidedAt;
  const variantOf = (button: typeof main) => (button === main ? 'primary' : 'secondary');
  return (
    <div
      role="toolbar"
      aria-label="Decide"
      className={cn(
        'sticky top-0 z-10 flex min-h-12 flex-wrap items-center gap-1.5 border-b bg-surface px-4 py-[7.5px] @3xl:px-6',
        TIGHT,
        main === 'write' && TIGHTER,
      )}
    >
      {main === 'write' && canRefine && <WriteButton variant="primary" proposal={proposal} />}
      {main === 'write' && !canRefine && (
        <Button variant="primary" hotkey={KEYS.write.keys} onClick={() => onOpen('prompt')}>
          {KEYS.write.label}
        </Button>
      )}
      {canApply && (
        <Button variant={variantOf('apply')} hotkey={KEYS.apply.keys} onClick={() => onOpen('apply')}>
          {isSkillGone ? 'Apply again' : isAccepted ? 'Apply' : 'Accept and apply'}
        </Button>
      )}
      {!isAccepted && (
        <Button hotkey={KEYS.accept.keys} title="Records your verdict, and writes no file" onClick={triage.accept}>
          Accept
        </Button>
      )}
      {appliedAt ? (
        <ActionButton action={triage.undoApply} done="The files are as they were">
          Undo apply
        </ActionButton>
      ) : (
        <Button hotkey={KEYS.edit.keys} onClick={() => onOpen('edit')}>
          {isAccepted || main === 'write' ? 'Edit' : 'Edit then accept'}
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
      <Button variant={variantOf('prompt')} hotkey={KEYS.prompt.keys} onClick={() => onOpen('prompt')}>
        Make me a prompt
      </Button>
      {isAccepted && !appliedAt && proposal.project !== null && (
        <StartButton key={proposal.id} hotkey={KEYS.run.keys} id={proposal.id} actions={actions.runs}>
          {KEYS.run.label}
        </StartButton>
      )}
    </div>
  );
}
