import type { ReactNode } from 'react';
import { InboxProvider } from '@/components/inbox/actions';
import { REJECTION_REASONS } from '@/lib/signals/proposals/proposal';
import * as actions from './actions';

export default function InboxLayout({ children }: { children: ReactNode }) {
  return (
    <InboxProvider actions={{ ...actions }} reasons={REJECTION_REASONS}>
      {children}
    </InboxProvider>
  );
}
