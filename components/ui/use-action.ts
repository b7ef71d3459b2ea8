import { useTransition } from 'react';
import type { Result } from '@/lib/views/result';
import { toast } from './toast';

/** Calls a server action. A server that cannot be reached is a failure like any other. */
export async function reach<T>(action: () => Promise<Result<T>>): Promise<Result<T>> {
  try {
    return await action();
  } catch {
    return { ok: false, message: 'The server did not answer. Check that pantry-signals is still running.' };
  }
}

/** Runs server actions. A failure becomes a toast; `onDone` hears only of success. */
export function useAction() {
  const [isPending, startTransition] = useTransition();

  function run<T>(action: () => Promise<Result<T>>, onDone?: (value: T) => void): void {
    startTransition(async () => {
      const result = await reach(action);
      if (result.ok) onDone?.(result.value);
      else toast.error(result.message);
    });
  }

  return { run, isPending };
}
