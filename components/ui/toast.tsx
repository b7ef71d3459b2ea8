'use client';

import { Toaster as Sonner } from 'sonner';
import { buttonStyles } from './button-styles';

export { toast } from 'sonner';

export function Toaster() {
  return (
    <Sonner
      position="bottom-right"
      duration={8000}
      // Over a dialog's backdrop, and under its buttons.
      style={{ zIndex: 45 }}
      expand
      visibleToasts={2}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast:
            'pointer-events-auto flex w-full items-center gap-3 rounded-lg border border-line-strong bg-raised py-2.5 pr-2.5 pl-3.5 font-sans text-ink text-sm shadow-overlay',
          content: 'min-w-0 flex-1',
          title: 'wrap-anywhere font-medium',
          description: 'truncate text-muted text-xs',
          error: '[&_svg]:text-bad',
          success: '[&_svg]:text-good',
          actionButton: buttonStyles({ size: 'sm' }),
        },
      }}
    />
  );
}
