'use client';

import { DropdownMenu } from 'radix-ui';
import { type ReactElement, useState } from 'react';
import { KeyHint } from './kbd';

interface MenuProps {
  /** The button that opens it. */
  trigger: ReactElement;
  heading: string;
  items: { label: string; onSelect(): void }[];
}

/** A short list of choices. While it is open, a digit picks one. */
export function Menu({ trigger, heading, items }: MenuProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <DropdownMenu.Root modal={false} open={isOpen} onOpenChange={setOpen}>
      {/* Radix opens on a pointer or a key; a hotkey's click is neither, and has no click count. */}
      <DropdownMenu.Trigger asChild onClick={({ detail }) => detail === 0 && setOpen(true)}>
        {trigger}
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="start"
        sideOffset={4}
        collisionPadding={8}
        onKeyDown={({ key }) => {
          const item = items[Number(key) - 1];
          if (!item) return;
          setOpen(false);
          item.onSelect();
        }}
        className="z-50 min-w-52 rounded-lg border bg-raised p-1 shadow-overlay outline-none motion-safe:animate-appear"
      >
        <DropdownMenu.Label className="px-2 py-1.5 text-muted text-xs">{heading}</DropdownMenu.Label>
        {items.map(({ label, onSelect }, index) => (
          <DropdownMenu.Item
            key={label}
            onSelect={onSelect}
            className="flex h-8 cursor-pointer items-center justify-between gap-4 rounded-md px-2 outline-none data-highlighted:bg-hover"
          >
            {label}
            <KeyHint keys={String(index + 1)} className="text-muted" />
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
