'use client';

import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { Button } from './button';
import { cn } from './cn';

interface DialogProps {
  open: boolean;
  onClose(): void;
  title: string;
  description: ReactNode;
  /** The buttons, main one last. */
  footer?: ReactNode;
  wide?: boolean;
  /** Leaves out the visible heading and the padding, for a picker. */
  bare?: boolean;
  /** A stray click outside then leaves it open. */
  hasEdits?: boolean;
  children?: ReactNode;
}

const LINE_PX = 48;

/** The main button has the focus when a dialog opens, and the browser would scroll nothing from there. */
function scrollByKey(event: KeyboardEvent, body: HTMLElement | null): void {
  const isElsewhere = event.target === event.currentTarget || event.target instanceof HTMLButtonElement;
  if (!body || !isElsewhere || event.defaultPrevented) return;
  const [page, all] = [body.clientHeight - LINE_PX, body.scrollHeight];
  const top = { ArrowDown: LINE_PX, ArrowUp: -LINE_PX, PageDown: page, PageUp: -page, End: all, Home: -all }[event.key];
  if (top === undefined) return;
  event.preventDefault();
  body.scrollBy({ top });
}

export function Dialog({ open, onClose, title, description, footer, wide, bare, hasEdits, children }: DialogProps) {
  // Radix returns focus only to a trigger of its own, and most dialogs here are opened by a key.
  const opener = useRef<Element | null>(null);
  const body = useRef<HTMLDivElement>(null);
  return (
    <Primitive.Root open={open} onOpenChange={(isOpen) => isOpen || onClose()}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Primitive.Content
          onOpenAutoFocus={() => {
            opener.current = document.activeElement;
          }}
          onKeyDown={(event) => scrollByKey(event, body.current)}
          onInteractOutside={(event) => hasEdits && event.preventDefault()}
          onCloseAutoFocus={() => opener.current instanceof HTMLElement && opener.current.focus()}
          className={cn(
            'fixed inset-x-3 top-[6dvh] z-50 mx-auto flex max-h-[86dvh] flex-col overflow-hidden rounded-xl border bg-raised shadow-overlay outline-none motion-safe:animate-appear md:top-[10dvh] md:max-h-[82dvh]',
            wide ? 'max-w-3xl' : 'max-w-xl',
          )}
        >
          <div className={bare ? 'sr-only' : 'px-5 pt-4 pr-12 pb-3'}>
            <Primitive.Title className="wrap-anywhere font-semibold text-base">{title}</Primitive.Title>
            <Primitive.Description className="wrap-anywhere mt-0.5 text-muted">{description}</Primitive.Description>
          </div>
          {children && (
            <div ref={body} className={cn('flex min-h-0 flex-col', !bare && 'gap-4 overflow-y-auto px-5 pt-1 pb-5')}>
              {children}
            </div>
          )}
          {footer && (
            <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-subtle px-5 py-3">{footer}</div>
          )}
          {!bare && (
            <Button variant="ghost" size="icon" aria-label="Close" className="absolute top-3 right-3" onClick={onClose}>
              <X />
            </Button>
          )}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
