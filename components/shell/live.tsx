'use client';

import { useRouter } from 'next/navigation';
import { createContext, type ReactNode, use, useEffect, useEffectEvent, useState } from 'react';
import type { LiveState } from '@/lib/views/live';

type Live = Omit<LiveState, 'revision'> & { isConnected: boolean };

const IDLE = { harvest: null, failure: null };
const LiveContext = createContext<Live>({ ...IDLE, isConnected: true });

export function useLive(): Live {
  return use(LiveContext);
}

/** Follows the server's event stream, and redraws the page when its data has changed. */
export function LiveProvider({ rendered, children }: { rendered: LiveState | null; children: ReactNode }) {
  const router = useRouter();
  const [state, setState] = useState(rendered);
  const [isConnected, setConnected] = useState(true);

  const receive = useEffectEvent((message: MessageEvent<string>) => {
    const next: LiveState = JSON.parse(message.data);
    if (next.revision !== state?.revision && next.revision !== rendered?.revision) router.refresh();
    setState(next);
    setConnected(true);
  });

  useEffect(() => {
    let stream: EventSource | undefined;
    // A hidden tab does not listen: a redraw there would count as showing new proposals, and browsers allow only
    // six connections to one server.
    function follow() {
      stream?.close();
      if (document.hidden) return;
      stream = new EventSource('/live');
      stream.onmessage = receive;
      stream.onerror = () => setConnected(false);
    }
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => {
      document.removeEventListener('visibilitychange', follow);
      stream?.close();
    };
  }, []);

  return <LiveContext value={{ ...(state ?? IDLE), isConnected }}>{children}</LiveContext>;
}
