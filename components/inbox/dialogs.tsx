import { useState } from 'react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { ApplyDialog } from './apply-dialog';
import { EditDialog } from './edit-dialog';
import { DropDialog, MergeDialog } from './pickers';
import { PromptDialog, usePrompt } from './prompt-dialog';
import { type Finish, useTriage } from './triage';

export type DialogName = 'edit' | 'apply' | 'merge' | 'drop' | 'prompt';
export type OpenDialog = (name: DialogName, proposal: ProposalView) => void;

interface Opened {
  name: DialogName;
  proposal: ProposalView;
}

interface DialogProps extends Opened {
  finish: Finish;
  onPrompt(): void;
  onClose(): void;
}

function ProposalDialog({ name, proposal, finish, onPrompt, onClose }: DialogProps) {
  const triage = useTriage(proposal, finish);
  if (name === 'edit') return <EditDialog proposal={proposal} onAccept={triage.acceptEdited} onClose={onClose} />;
  if (name === 'apply')
    return <ApplyDialog proposal={proposal} onApply={triage.apply} onPrompt={onPrompt} onClose={onClose} />;
  const Picker = name === 'merge' ? MergeDialog : DropDialog;
  return <Picker proposal={proposal} triage={triage} onClose={onClose} />;
}

/**
 * A dialog holds the proposal as it was when it opened. So it outlasts a verdict given elsewhere, and its own action is
 * then refused as out of date.
 */
export function useProposalDialogs(finish: Finish) {
  const [opened, setOpened] = useState<Opened | null>(null);
  const prompt = usePrompt();
  const open: OpenDialog = (name, proposal) =>
    name === 'prompt' ? void prompt.make(proposal.id) : setOpened({ name, proposal });
  const dialogs = (
    <>
      {opened && (
        <ProposalDialog
          {...opened}
          finish={finish}
          onPrompt={() => open('prompt', opened.proposal)}
          onClose={() => setOpened(null)}
        />
      )}
      {prompt.made && <PromptDialog {...prompt.made} onClose={prompt.close} />}
    </>
  );
  return { open, dialogs };
}
