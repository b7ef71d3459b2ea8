import { type KeyboardEvent, useId, useState } from 'react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, Input, Textarea } from '../ui/fields';
import { KeyHint } from '../ui/kbd';
import type { Triage } from './triage';

interface EditDialogProps {
  proposal: ProposalView;
  onAccept: Triage['acceptEdited'];
  onClose(): void;
}

function submitOnControlEnter(event: KeyboardEvent<HTMLFormElement>): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.requestSubmit();
}

export function EditDialog({ proposal, onAccept, onClose }: EditDialogProps) {
  const formId = useId();
  const [title, setTitle] = useState(proposal.title);
  const [draft, setDraft] = useState(proposal.draft);
  const isComplete = title.trim() !== '' && draft.trim() !== '';

  return (
    <Dialog
      open
      wide
      hasEdits={title !== proposal.title || draft !== proposal.draft}
      onClose={onClose}
      title="Edit then accept"
      description="Your version is what apply writes, and what the prompt carries. No file changes yet."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={formId} variant="primary" disabled={!isComplete}>
            Save and accept <KeyHint keys="Ctrl+Enter" />
          </Button>
        </>
      }
    >
      <form
        id={formId}
        className="flex flex-col gap-4"
        onKeyDown={submitOnControlEnter}
        onSubmit={(event) => {
          event.preventDefault();
          if (!isComplete) return;
          onClose();
          onAccept({ title, draft });
        }}
      >
        <Field label="Title">
          <Input required maxLength={200} value={title} onChange={(event) => setTitle(event.target.value)} />
        </Field>
        <Field label="Drafted text">
          <Textarea
            required
            maxLength={20_000}
            rows={14}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
            className="font-mono text-xs leading-5"
          />
        </Field>
      </form>
    </Dialog>
  );
}
