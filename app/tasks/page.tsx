import { Download } from 'lucide-react';
import type { Metadata } from 'next';
import { KeepFresh } from '@/components/tasks/keep-fresh';
import { NoTasks } from '@/components/tasks/no-tasks';
import { RoutingTable } from '@/components/tasks/routing-table';
import { TaskList } from '@/components/tasks/task-list';
import { Totals } from '@/components/tasks/totals';
import { WeeklyCharts } from '@/components/tasks/weekly-charts';
import { buttonStyles } from '@/components/ui/button-styles';
import { Filter } from '@/components/ui/filters';
import { Page, PageHeader } from '@/components/ui/page';
import { Problems } from '@/components/ui/problems';
import { projectNamer } from '@/lib/history/sessions/names';
import { readTaskBoard } from '@/lib/tasks/overview/board';
import { HOW_MINUTES_ARE_ESTIMATED } from '@/lib/tasks/overview/effort';
import { renderPage } from '../_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '../_server/search-params';
import { accept, reopen } from './actions';

export const metadata: Metadata = { title: 'Tasks' };

export default async function TasksPage(props: SearchProps) {
  const { project, state, page } = await queryOf(props);
  return renderPage('Tasks', async (pantry) => {
    const { projects, tasks, total, weeks, routes, problems } = await readTaskBoard(pantry, project);
    const hasFigures = tasks.length > 0 || total.skips > 0;
    const nameOf = projectNamer(pantry);
    const options = projects.map((value) => ({ value, label: nameOf(value) }));
    return (
      <Page>
        <PageHeader
          title="Tasks"
          description="Each finish line, and the evidence that it was reached. Nothing is done until a check says so."
          actions={
            <>
              {(options.length > 1 || project) && (
                <Filter param="project" label="Project" all="All projects" options={options} />
              )}
              {tasks.length > 0 && (
                <a
                  download
                  href={`/tasks/export?${new URLSearchParams({ project: project ?? '' })}`}
                  className={buttonStyles()}
                >
                  <Download /> Export log
                </a>
              )}
            </>
          }
        />
        <KeepFresh />
        <Problems problems={problems} />
        {tasks.length === 0 && problems.length === 0 && <NoTasks />}
        {hasFigures && <Totals total={total} />}
        {tasks.length > 0 && (
          <TaskList tasks={tasks} state={state} page={pageNumber(page)} actions={{ reopen, accept }} />
        )}
        {hasFigures && <WeeklyCharts weeks={weeks} minutesNote={HOW_MINUTES_ARE_ESTIMATED} />}
        {tasks.length > 0 && <RoutingTable routes={routes} />}
      </Page>
    );
  });
}
