'use client';

import { useState } from 'react';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { Picker, PickerGroup, PickerItem } from '../ui/picker';
import { useLoaded } from '../ui/use-loaded';
import { useInbox } from './actions';
import { PROPOSAL_KEYS } from './keys';
import { perform } from './undo-history';

const OTHER_CHANGE = 'A change that is not a skill';

function ChangePicker({ id, onPick }: { id: string; onPick(skill?: string): void }) {
  const { actions } = useInbox();
  const skills = useLoaded(() => actions.skills(id));
  if (skills?.ok === false) return <Callout tone="bad">{skills.message}</Callout>;
  return (
    <Picker label="Which skill carries it out?" empty={skills ? 'No skill matches.' : 'Loading…'}>
      {skills && (
        <PickerGroup heading="Its effect is measured from now on">
          {skills.value.map((name) => (
            <PickerItem key={name} value={name} keywords={[name]} onSelect={() => onPick(name)}>
              {name}
            </PickerItem>
          ))}
          <PickerItem value={OTHER_CHANGE} keywords={[OTHER_CHANGE]} onSelect={() => onPick()}>
            {OTHER_CHANGE}
          </PickerItem>
        </PickerGroup>
      )}
    </Picker>
  );
}

/** For a change that the owner made by hand or from the prompt, and that was not found by itself. */
export function LinkChangeButton({ id, title }: { id: string; title: string }) {
  const { actions } = useInbox();
  const [isOpen, setOpen] = useState(false);

  function link(skill?: string) {
    setOpen(false);
    perform({ done: 'Linked', subject: title, act: () => actions.link(id, skill), revert: actions.undo });
  }

  return (
    <>
      <Button variant="ghost" size="sm" hotkey={PROPOSAL_KEYS.link.keys} onClick={() => setOpen(true)}>
        {PROPOSAL_KEYS.link.label}
      </Button>
      <Dialog
        bare
        open={isOpen}
        onClose={() => setOpen(false)}
        title="Link a change"
        description="Choose what carries it out."
      >
        <ChangePicker id={id} onPick={link} />
      </Dialog>
    </>
  );
}
