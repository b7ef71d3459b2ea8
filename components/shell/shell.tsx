'use client';

import type { ReactNode } from 'react';
import type { LiveState } from '@/lib/views/live';
import { Callout } from '../ui/callout';
import { Link } from '../ui/link';
import { Toaster } from '../ui/toast';
import { HarvestProgress, LiveProblem, WatchStatus } from './harvest-status';
import { KeyHelp } from './key-help';
import { LiveProvider } from './live';
import { Navigation } from './navigation';
import { type LoadTitles, Palette } from './palette';
import type { Theme } from './theme';
import { ThemeSwitch } from './theme-switch';

interface ShellProps {
  theme: Theme;
  live: LiveState | null;
  notices: string[];
  isDemo: boolean;
  loadTitles: LoadTitles;
  children: ReactNode;
}

const BANNER = 'shrink-0 rounded-none border-b px-4 py-2';

function Brand() {
  return (
    <Link href="/signals" className="flex h-8 items-center gap-2 rounded-md px-1.5 font-semibold max-md:mr-auto">
      <span className="size-5 bg-[url(/icon.svg)]" />
      Pantry Signals
    </Link>
  );
}

/** The frame around every page. */
export function Shell({ theme, live, notices, isDemo, loadTitles, children }: ShellProps) {
  return (
    <LiveProvider rendered={live}>
      <div className="flex min-h-dvh flex-col md:h-dvh md:flex-row">
        <header className="flex shrink-0 gap-x-1 gap-y-2 p-2.5 max-md:flex-wrap max-md:items-center md:w-52 md:flex-col md:overflow-y-auto md:pt-4">
          <a href="#content" className="link sr-only focus:not-sr-only">
            Skip to the content
          </a>
          <Brand />
          <Palette loadTitles={loadTitles} />
          <Navigation />
          <span className="flex-1 max-md:hidden" />
          <HarvestProgress className="w-full px-2 max-md:order-2" />
          <div className="flex items-center">
            <WatchStatus />
            <KeyHelp />
            <ThemeSwitch initial={theme} />
          </div>
        </header>
        <main
          id="content"
          tabIndex={-1}
          className="relative flex min-w-0 flex-1 flex-col border-t bg-surface shadow-control outline-none md:my-2 md:mr-2 md:overflow-y-auto md:rounded-xl md:border"
        >
          {isDemo && (
            <Callout tone="accent" className={BANNER}>
              <strong className="font-semibold">Demo.</strong> These sessions are made up, and nothing of yours is read
              or changed.
            </Callout>
          )}
          <LiveProblem className={BANNER} />
          {notices.map((notice) => (
            <Callout key={notice} tone="warn" className={BANNER}>
              {notice}
            </Callout>
          ))}
          {children}
        </main>
      </div>
      <Toaster />
    </LiveProvider>
  );
}
