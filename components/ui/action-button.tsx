'use client';

import type { Result } from '@/lib/views/result';
import { Button, type ButtonProps } from './button';
import { toast } from './toast';
import { useAction } from './use-action';

interface ActionButtonProps extends ButtonProps {
  /** A server action with its arguments bound. */
  action(): Promise<Result>;
  /** The toast after it worked. */
  done?: string;
}

export function ActionButton({ action, done, disabled, ...props }: ActionButtonProps) {
  const { run, isPending } = useAction();
  return (
    <Button
      {...props}
      disabled={disabled || isPending}
      onClick={() => run(action, () => done && toast.success(done))}
    />
  );
}
