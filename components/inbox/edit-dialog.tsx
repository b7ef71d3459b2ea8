import { type KeyboardEvent, useId, useState } from 'react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { Field, Input, Textarea } from '../ui/fields';
import { KeyHint } from '../ui/kbd';
import type { Triage } from './triage';
import { useTypedEdits } from './use-typed-edits';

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
  const { title, draft, type, hasEdits, discard } = useTypedEdits(proposal);
  const [failure, setFailure] = useState<{ message: string; code?: string } | null>(null);
  const [isSaving, setSaving] = useState(false);
  const isReady = title.trim() !== '' && draft.trim() !== '' && !isSaving;
  const overrules = failure?.code === 'conflict';

  async function save() {
    setSaving(true);
    const result = await onAccept({ title, draft }, overrules);
    setSaving(false);
    if (result.ok) onClose();
    else setFailure(result);
  }

  return (
    <Dialog
      open
      wide
      hasEdits={hasEdits}
      onClose={onClose}
      title="Edit then accept"
      description="Your version is what apply writes, and what the prompt carries. No file changes yet."
      footer={
        <>
          {hasEdits && (
            <Button variant="ghost" className="mr-auto" onClick={discard}>
              Discard my edits
            </Button>
          )}
          <Button onClick={onClose}>{hasEdits ? 'Keep for later' : 'Cancel'}</Button>
          <Button type="submit" form={formId} variant="primary" disabled={!isReady}>
            {overrules ? 'Accept all the same' : 'Save and accept'} <KeyHint keys="Ctrl+Enter" />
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
          if (isReady) void save();
        }}
      >
        {failure && (
          <Callout role="alert" tone="bad">
            {failure.message} Your edits are kept.
          </Callout>
        )}
        <Field label="Title">
          <Input required maxLength={200} value={title} onChange={(event) => type('title', event.target.value)} />
        </Field>
        <Field label="Drafted text">
          <Textarea
            required
            maxLength={20_000}
            rows={14}
            value={draft}
            onChange={(event) => type('draft', event.target.value)}
            className="font-mono text-xs leading-5"
          />
        </Field>
      </form>
    </Dialog>
  );
}
