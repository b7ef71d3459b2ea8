import { useEffect, useEffectEvent, useState } from 'react';
import type { Result } from '@/lib/views/result';
import { reach } from './use-action';

/** What a reading action answers, asked once when the component appears. `null` until then. */
export function useLoaded<T>(action: () => Promise<Result<T>>): Result<T> | null {
  const [result, setResult] = useState<Result<T> | null>(null);
  const load = useEffectEvent(() => reach(action));
  useEffect(() => {
    void load().then(setResult);
  }, []);
  return result;
}
