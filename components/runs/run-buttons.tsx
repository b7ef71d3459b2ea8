'use client';

import { useState } from 'react';
import type { ListedRun } from '@/lib/runs/report';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import type { RunActions } from './actions';
import { StartButton } from './start-button';

export function RunButtons({ run, canLand, actions }: { run: ListedRun; canLand: boolean; actions: RunActions }) {
  const [isAsking, setAsking] = useState(false);
  const { id, status, branch, pullRequest } = run;
  if (status === 'landed' || status === 'discarded') return null;
  if (status === 'running') return <ActionButton action={() => actions.stop(id)}>Stop</ActionButton>;
  return (
    <>
      <Button onClick={() => setAsking(true)}>Discard</Button>
      {status === 'review' ? (
        <>
          <ActionButton disabled={!canLand && !pullRequest} action={() => actions.land(id, true)}>
            {pullRequest ? 'Check the pull request' : 'Push and open a pull request'}
          </ActionButton>
          <ActionButton variant="primary" disabled={!canLand} action={() => actions.land(id, false)}>
            Land
          </ActionButton>
        </>
      ) : (
        <StartButton variant="primary" id={run.item} project={run.project} harness={run.harness} actions={actions}>
          {status === 'stopped' ? 'Go on' : 'Run again'}
        </StartButton>
      )}
      <Dialog
        open={isAsking}
        onClose={() => setAsking(false)}
        title="Discard this run?"
        description={`This removes ${branch} and its worktree, and drops the item. The commits are kept.`}
        footer={
          <ActionButton variant="danger" action={() => actions.discard(id)}>
            Discard the run
          </ActionButton>
        }
      />
    </>
  );
}
