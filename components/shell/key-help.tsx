'use client';

import { Keyboard } from 'lucide-react';
import { useState } from 'react';
import { PROPOSAL_KEYS } from '../inbox/keys';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Kbd } from '../ui/kbd';
import { ScrollArea } from '../ui/scroll-area';
import { PAGES } from './pages';

const GROUPS = {
  'In the inbox': Object.values(PROPOSAL_KEYS),
  Anywhere: [
    { keys: 'Ctrl/⌘+K', label: 'Jump to a page or proposal' },
    { keys: '/', label: 'Search this page' },
    { keys: '?', label: 'Show these keys' },
    { keys: 'Escape', label: 'Close a dialog, or leave a field' },
    ...PAGES.map(({ keys, label }) => ({ keys, label: `Go to ${label}` })),
  ],
};

export function KeyHelp() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="ghost"
        size="icon"
        hotkey="?"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts (?)"
        className="max-md:hidden"
        onClick={() => setOpen(true)}
      >
        <Keyboard />
      </Button>
      <Dialog
        wide
        open={isOpen}
        onClose={() => setOpen(false)}
        title="Keyboard shortcuts"
        description="The whole review works without a mouse."
      >
        <ScrollArea label="Keys" className="grid gap-x-12 gap-y-5 outline-none sm:grid-cols-2">
          {Object.entries(GROUPS).map(([heading, entries]) => (
            <div key={heading}>
              <h3 className="mb-1 font-medium text-muted text-xs">{heading}</h3>
              <dl>
                {entries.map(({ keys, label }) => (
                  <div key={keys} className="flex items-center justify-between gap-4 py-1">
                    <dt>{label}</dt>
                    <dd className="flex text-muted">
                      <Kbd keys={keys} />
                    </dd>
                  </div>
                ))}
              </dl>
            </div>
          ))}
        </ScrollArea>
      </Dialog>
    </>
  );
}
