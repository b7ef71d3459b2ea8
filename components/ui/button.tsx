'use client';

import { type ComponentProps, useImperativeHandle, useRef } from 'react';
import { type ButtonStyle, buttonStyles } from './button-styles';
import { cn } from './cn';
import { KeyHint } from './kbd';
import { useHotkeys } from './use-hotkeys';

export interface ButtonProps extends ComponentProps<'button'>, ButtonStyle {
  /** Shown on the button, and presses it from anywhere on the page while it is displayed. */
  hotkey?: string;
}

export function Button({ variant, size, hotkey, className, children, ref, ...props }: ButtonProps) {
  const button = useRef<HTMLButtonElement>(null);
  useImperativeHandle<HTMLButtonElement | null, HTMLButtonElement | null>(ref, () => button.current);
  useHotkeys(hotkey ? { [hotkey]: () => button.current?.offsetParent && button.current.click() } : {});
  return (
    <button
      ref={button}
      type="button"
      aria-keyshortcuts={hotkey}
      className={cn(buttonStyles({ variant, size }), className)}
      {...props}
    >
      {children}
      {hotkey && size !== 'icon' && (
        <KeyHint keys={hotkey} className={cn('-mr-0.5 ml-0.5', variant !== 'primary' && 'text-muted')} />
      )}
    </button>
  );
}
