import type { Metadata } from 'next';
import { CleanupList } from '@/components/lessons/cleanup-list';
import { Ladder } from '@/components/lessons/ladder';
import { LessonEditor } from '@/components/lessons/lesson-editor';
import { LessonList } from '@/components/lessons/lesson-list';
import { NoLessons, NotConnected } from '@/components/lessons/notes';
import { ProjectChoice } from '@/components/lessons/project-choice';
import { RemovedList } from '@/components/lessons/removed-list';
import { RepeatChart } from '@/components/lessons/repeat-chart';
import { TriggerTable } from '@/components/lessons/trigger-table';
import { Page, PageHeader } from '@/components/ui/page';
import { Problems } from '@/components/ui/problems';
import type { Problem } from '@/lib/base/errors';
import { locateProject } from '@/lib/core/projects/locate';
import { lessonProjects, readOverview } from '@/lib/lessons/overview/overview';
import { renderPage } from '../_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '../_server/search-params';
import { add, cleanUp, confirm, edit, judge, remove, restore } from './actions';

export const metadata: Metadata = { title: 'Lessons' };

export default async function LessonsPage(props: SearchProps) {
  const query = await queryOf(props);
  return renderPage('Lessons', (pantry) => {
    const problems: Problem[] = [];
    const projects = lessonProjects(pantry, problems);
    const project = projects.find((known) => known === query.project) ?? projects[0];
    const overview = project === undefined ? null : readOverview(pantry, locateProject(project));
    const hasLessons = overview !== null && overview.lessons.length > 0;
    return (
      <Page>
        <PageHeader
          title="Lessons"
          description="Notes that reach the agent at the moment they matter, and whether they then helped."
          actions={
            project && (
              <>
                <ProjectChoice projects={projects} project={project} />
                <LessonEditor save={add.bind(null, project)} />
              </>
            )
          }
        />
        <Problems problems={[...problems, ...(overview?.problems ?? [])]} />
        {hasLessons ? (
          <>
            {!overview.isConnected && <NotConnected />}
            <Ladder lessons={overview.lessons} />
            <LessonList
              lessons={overview.lessons}
              filter={{ rung: query.rung, search: query.q, page: pageNumber(query.page) }}
              actions={{
                confirm: confirm.bind(null, overview.project),
                judge: judge.bind(null, overview.project),
                edit: edit.bind(null, overview.project),
                remove: remove.bind(null, overview.project),
                restore: restore.bind(null, overview.project),
              }}
              key={project}
            />
            <div className="grid items-start gap-7 xl:grid-cols-2">
              <RepeatChart weeks={overview.weeks} />
              <TriggerTable lessons={overview.lessons} />
            </div>
          </>
        ) : (
          <NoLessons project={project} />
        )}
        {overview && (hasLessons || overview.cleanup.length > 0) && (
          <CleanupList key={project} items={overview.cleanup} cleanUp={cleanUp.bind(null, overview.project)} />
        )}
        {overview && <RemovedList removed={overview.removed} restore={restore.bind(null, overview.project)} />}
      </Page>
    );
  });
}
