import { useEffect, useState } from 'react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { onUndone } from './undo-history';

/** Outlives the page, so that a look at all the quotes or a session comes back to the same proposal. */
let remembered: string | undefined;

/**
 * The proposal in the pane. It stays there when a harvest reorders the list; when it leaves the list, the one that
 * took its place follows. An undo selects what it brings back, and `returnTo` one that is about to be back.
 */
export function useSelection(proposals: readonly ProposalView[]) {
  const [last, setLast] = useState({ id: remembered ?? proposals[0]?.id, index: 0 });
  const [awaited, setAwaited] = useState<string>();
  useEffect(() => onUndone(setAwaited), []);

  const indexOf = (id?: string) => proposals.findIndex((proposal) => proposal.id === id);
  const found = [indexOf(awaited), indexOf(last.id)].find((place) => place >= 0);
  const index = found ?? Math.max(0, Math.min(last.index, proposals.length - 1));
  const selected = proposals[index];
  if (selected?.id !== last.id || index !== last.index) setLast({ id: selected?.id, index });
  if (awaited && selected?.id === awaited) setAwaited(undefined);
  useEffect(() => {
    remembered = last.id;
  }, [last.id]);

  function select(id: string | undefined): void {
    setAwaited(undefined);
    if (id) setLast({ id, index: indexOf(id) });
  }

  return { selected, select, returnTo: setAwaited, move: (steps: number) => select(proposals[index + steps]?.id) };
}
