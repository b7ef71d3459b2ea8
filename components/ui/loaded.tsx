import type { ReactNode } from 'react';
import type { Result } from '@/lib/views/result';
import { Callout } from './callout';

/** Draws what `useLoaded` gave: a placeholder, the failure, or the value. */
export function Loaded<T>({ result, children }: { result: Result<T> | null; children(value: T): ReactNode }) {
  if (result?.ok) return children(result.value);
  if (result) {
    return (
      <Callout role="alert" tone="bad">
        {result.message}
      </Callout>
    );
  }
  return (
    <div role="status" className="h-20 rounded-lg bg-hover motion-safe:animate-pulse">
      <span className="sr-only">Loading</span>
    </div>
  );
}
