import { useRouter } from 'next/navigation';
import { useEffect, useEffectEvent, useState } from 'react';
import type { RefineRun } from '@/lib/views/refine';
import { reach } from '../ui/use-action';
import type { RefineActions } from './context';

const POLL_MS = 1000;

/** Follows the server's run, and redraws the page whenever an answer has been stored. */
export function useRun(actions: RefineActions, rendered: RefineRun | null) {
  const router = useRouter();
  const [run, setRun] = useState(rendered);
  // Another tab may have started one.
  const isWanted = [run, rendered].some((one) => one && one.status !== 'over');

  const poll = useEffectEvent(async () => {
    const result = await reach(actions.progress);
    if (!result.ok) return;
    const now = result.value;
    if (now?.packets !== run?.packets || now?.status !== run?.status) router.refresh();
    setRun(now);
  });
  useEffect(() => {
    if (!isWanted) return;
    let timer: ReturnType<typeof setTimeout> | null = setTimeout(async function again() {
      await poll();
      timer &&= setTimeout(again, POLL_MS);
    }, POLL_MS);
    return () => {
      clearTimeout(timer ?? undefined);
      timer = null;
    };
  }, [isWanted]);

  return [run, setRun] as const;
}
