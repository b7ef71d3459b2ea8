import { useRouter } from 'next/navigation';
import { useEffect, useEffectEvent, useState } from 'react';
import type { TidyBoard } from '@/lib/tidy/board';
import { reach } from '../ui/use-action';
import type { TidyActions } from './actions';

const POLL_MS = 300;

function working({ rows }: TidyBoard): number {
  return rows.filter(({ run }) => run?.phase === 'working').length;
}

/** The board as the page was drawn with it, then as the server reports it for as long as it is busy. */
export function useBoard(
  rendered: TidyBoard,
  pollBoard: TidyActions['pollBoard'],
): { board: TidyBoard; failure?: string } {
  const router = useRouter();
  const [polled, setPolled] = useState<{ after: TidyBoard; board: TidyBoard; failure?: string }>();
  const current = polled?.after === rendered ? polled : undefined;
  const board = current?.board ?? rendered;

  const poll = useEffectEvent(async () => {
    const result = await reach(pollBoard);
    if (!result.ok) return setPolled({ after: rendered, board: { ...board }, failure: result.message });
    setPolled({ after: rendered, board: result.value });
    // A run that has come to rest has added to the history.
    if (working(result.value) < working(board)) router.refresh();
  });

  useEffect(() => {
    if (!board.isBusy) return;
    const timer = setTimeout(poll, POLL_MS);
    return () => clearTimeout(timer);
  }, [board]);

  return { board, failure: current?.failure };
}
