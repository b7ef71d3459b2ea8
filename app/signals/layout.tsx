import type { ReactNode } from 'react';
import { InboxProvider } from '@/components/inbox/actions';
import { RefineProvider } from '@/components/refine/provider';
import { listRefiners } from '@/harvest/run/refine/model';
import { REJECTION_REASONS } from '@/lib/signals/proposals/proposal';
import { read } from '../_server/actions';
import { preview, start } from '../runs/actions';
import * as actions from './actions';
import * as refineActions from './refine/actions';
import { currentRun } from './refine/current-run';

export default async function InboxLayout({ children }: { children: ReactNode }) {
  const refiners = await read(listRefiners);
  return (
    <InboxProvider actions={{ ...actions, runs: { preview, start } }} reasons={REJECTION_REASONS}>
      <RefineProvider actions={{ ...refineActions }} refiners={refiners} rendered={currentRun()}>
        {children}
      </RefineProvider>
    </InboxProvider>
  );
}
