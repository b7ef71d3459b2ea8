import { RefreshCw } from 'lucide-react';
import type { Metadata } from 'next';
import { History } from '@/components/tidy/history';
import { Projects } from '@/components/tidy/projects';
import { ActionButton } from '@/components/ui/action-button';
import { Page, PageHeader } from '@/components/ui/page';
import { sessionReader } from '@/harvest/run/read-sessions';
import { readBoard } from '@/lib/tidy/board';
import { readHistory, runsToShow } from '@/lib/tidy/history';
import { renderPage } from '../_server/render-page';
import { answer, close, measureAgain, pollBoard, restore, start } from './actions';

export const metadata: Metadata = { title: 'Tidy' };

const LATEST_RUNS = 10;

export default function TidyPage() {
  return renderPage('Tidy', (pantry) => {
    const { runs, problems } = readHistory(pantry);
    const board = readBoard(pantry, sessionReader(pantry));
    const isBlank = board.rows.length + runs.length + problems.length === 0;
    return (
      <Page>
        <PageHeader
          title="Tidy"
          description="Merged worktrees, merged branches and caches. Nothing is deleted until you have seen the list."
          actions={
            <ActionButton action={measureAgain}>
              <RefreshCw /> Measure again
            </ActionButton>
          }
        />
        <Projects rendered={board} actions={{ pollBoard, start, answer, close }} />
        {!isBlank && (
          <History runs={runsToShow(runs, LATEST_RUNS)} total={runs.length} problems={problems} restore={restore} />
        )}
      </Page>
    );
  });
}
