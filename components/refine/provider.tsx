'use client';

import { type ReactNode, useState } from 'react';
import type { RefineRun, RefinerView } from '@/lib/views/refine';
import type { Result } from '@/lib/views/result';
import { useAction } from '../ui/use-action';
import { ByHandDialog } from './by-hand-dialog';
import { type RefineActions, RefineContext, type Subject } from './context';
import { PreviewDialog } from './preview-dialog';
import { RunDialog, RunStrip } from './run';
import { SetAsideDialog } from './set-aside';
import { useRun } from './use-run';

type Opened = {
  name: 'preview' | 'by-hand' | 'run' | 'set-aside';
  subject?: Subject;
  project?: string;
  after?: RefineRun;
};

interface ProviderProps {
  actions: RefineActions;
  refiners: Result<RefinerView[]>;
  /** The server's run when the page was drawn. */
  rendered: RefineRun | null;
  children: ReactNode;
}

/** Holds refine's dialogs above the pages, so that they outlast what a run does to the inbox. */
export function RefineProvider({ actions, refiners, rendered, children }: ProviderProps) {
  const [run, setRun] = useRun(actions, rendered);
  const [opened, setOpened] = useState<Opened | null>(null);
  const { run: act } = useAction();
  const close = () => setOpened(null);
  const stop = () => act(actions.stop, setRun);
  const isUnderWay = run !== null && run.status !== 'over';

  function openRefine(subject?: Subject) {
    const hasNone = refiners.ok && refiners.value.length === 0;
    setOpened({ name: isUnderWay ? 'run' : hasNone ? 'by-hand' : 'preview', subject });
  }
  function leaveRun(next: Opened | null) {
    setOpened(next);
    if (isUnderWay) return;
    setRun(null);
    act(actions.dismiss);
  }

  const openSetAside = () => setOpened({ name: 'set-aside' });
  return (
    <RefineContext value={{ actions, refiners: refiners.ok ? refiners.value : [], openRefine, openSetAside }}>
      {run && <RunStrip run={run} onShow={() => setOpened({ name: 'run' })} onStop={stop} />}
      {children}
      {opened?.name === 'preview' && (
        <PreviewDialog
          subject={opened.subject}
          after={opened.after}
          problem={refiners.ok ? null : refiners.message}
          onStarted={(started) => {
            setRun(started);
            setOpened({ name: 'run', subject: opened.subject });
          }}
          onByHand={(project) => setOpened({ ...opened, name: 'by-hand', project })}
          onClose={close}
        />
      )}
      {opened?.name === 'run' && run && (
        <RunDialog
          run={run}
          onStop={stop}
          onAgain={() => {
            const subject = run.proposal
              ? { id: run.proposal, title: opened.subject?.title ?? run.proposal }
              : undefined;
            leaveRun({ name: 'preview', subject, after: run });
          }}
          onSetAside={() => leaveRun({ name: 'set-aside' })}
          onClose={() => leaveRun(null)}
        />
      )}
      {opened?.name === 'by-hand' && <ByHandDialog subject={opened.subject} project={opened.project} onClose={close} />}
      {opened?.name === 'set-aside' && <SetAsideDialog onClose={close} />}
    </RefineContext>
  );
}
