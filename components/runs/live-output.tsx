'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useTransition } from 'react';
import type { OutputLine } from '@/lib/runs/state/output';
import { useLive } from '../shell/live';
import { ScrollArea } from '../ui/scroll-area';

const BUSY_MS = 1000;
/** `beat` or a terminal may start a run meanwhile. */
const IDLE_MS = 15_000;
const STYLES = { step: 'font-semibold', text: '', tool: 'text-muted', notice: 'text-warn' };

/** Redraws the page while it is in view. A run has a process of its own, so the server hears nothing from it. */
export function Follow({ isBusy }: { isBusy: boolean }) {
  const router = useRouter();
  const { isConnected } = useLive();
  const [isDrawing, startTransition] = useTransition();
  useEffect(() => {
    if (isDrawing || !isConnected) return;
    const redraw = () => document.hidden || startTransition(router.refresh);
    const timer = setInterval(redraw, isBusy ? BUSY_MS : IDLE_MS);
    return () => clearInterval(timer);
  }, [router, isBusy, isDrawing, isConnected]);
  return null;
}

export function LiveOutput({ run, lines }: { run: string; lines: OutputLine[] }) {
  return (
    // A reversed column keeps its end in view as it grows.
    <ScrollArea
      label={`Output of ${run}`}
      className="flex max-h-80 flex-col-reverse rounded-lg border bg-subtle px-3.5 py-3"
    >
      <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-5">
        {lines.map(({ type, text }, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place.
          <span key={place} className={STYLES[type]}>{`${text}\n`}</span>
        ))}
      </pre>
    </ScrollArea>
  );
}
