'use client';

import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

interface PickerProps {
  label: string;
  /** Shown when nothing matches. */
  empty: ReactNode;
  children: ReactNode;
}

/** Every typed word must occur: loose letter-by-letter matching finds something in any long title. */
function matchWords(_value: string, search: string, keywords: string[] = []): number {
  const text = keywords.join(' ').toLowerCase();
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word)) ? 1 : 0;
}

/** A list to choose from by typing. It goes inside a bare `Dialog`. */
export function Picker({ label, empty, children }: PickerProps) {
  return (
    <Command label={label} filter={matchWords} loop vimBindings={false} className="flex min-h-0 flex-col">
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="text-faint" />
        <Command.Input placeholder={label} className="h-12 min-w-0 flex-1 text-base outline-none" />
      </div>
      <Command.Empty className="px-4 pt-8 pb-5 text-center text-muted">{empty}</Command.Empty>
      <Command.List className="max-h-96 scroll-py-1.5 overflow-y-auto p-1.5">{children}</Command.List>
    </Command>
  );
}

export function PickerGroup({ heading, children }: { heading: string; children: ReactNode }) {
  return (
    <Command.Group heading={<span className="block px-2.5 pt-2 pb-1 text-muted text-xs">{heading}</span>}>
      {children}
    </Command.Group>
  );
}

/** It is found by its `keywords`. */
export function PickerItem(props: ComponentProps<typeof Command.Item> & { value: string; keywords: string[] }) {
  return (
    <Command.Item
      className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-hover [&>svg]:text-muted"
      {...props}
    />
  );
}
