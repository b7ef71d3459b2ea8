'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useTransition } from 'react';
import { useLive } from '../shell/live';

const PAUSE_MS = 2500;

/** A task's state follows from any file in any checkout, which no watcher covers. So an open page keeps asking. */
export function KeepFresh() {
  const router = useRouter();
  const { isConnected } = useLive();
  const [isAsking, ask] = useTransition();
  useEffect(() => {
    if (isAsking || !isConnected) return;
    const timer = setInterval(() => document.hidden || ask(() => router.refresh()), PAUSE_MS);
    return () => clearInterval(timer);
  }, [isAsking, isConnected, router]);
  return null;
}
