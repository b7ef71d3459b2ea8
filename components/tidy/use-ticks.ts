import { useLayoutEffect, useState } from 'react';

/** What is ticked in one run's question. The tab keeps it, so that Back or a reload never ticks an item again. */
export function useTicks(run: string, initial: string[]): [ReadonlySet<string>, (ids: string[]) => void] {
  const key = `tidy-ticks:${run}`;
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set(initial));
  useLayoutEffect(() => {
    const stored = sessionStorage.getItem(key);
    if (stored !== null) setTicked(new Set(stored.split(',')));
  }, [key]);

  function tick(ids: string[]): void {
    setTicked(new Set(ids));
    sessionStorage.setItem(key, ids.join());
  }
  return [ticked, tick];
}
