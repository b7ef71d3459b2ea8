import type { ScoredLesson } from '@/lib/lessons/judge/list';
import { Card } from '../ui/card';
import { Filter, SearchBox } from '../ui/filters';
import { Section } from '../ui/page';
import { Pager } from '../ui/pager';
import { type LessonActions, LessonRow } from './lesson-row';
import { RUNGS } from './rungs';

const PAGE_SIZE = 25;

interface LessonListProps {
  lessons: ScoredLesson[];
  filter: { rung?: string; search?: string; page: number };
  actions: LessonActions;
}

function searchText({ id, text, triggers }: ScoredLesson): string {
  return [id, text, ...triggers.map(({ match }) => match)].join('\n').toLowerCase();
}

export function LessonList({ lessons, filter: { rung, search = '', page }, actions }: LessonListProps) {
  const found = lessons.filter((one) => (!rung || one.rung === rung) && searchText(one).includes(search.toLowerCase()));
  const rungs = Object.entries(RUNGS).map(([value, { name }]) => ({ value, label: name }));
  return (
    <Section
      title="What is known"
      description="The most often fired first. Open one to edit it, see its firings or overrule a judgement."
      actions={
        <>
          <SearchBox label="Search lessons" className="w-48" />
          <Filter param="rung" label="Rung" all="Every rung" options={rungs} />
        </>
      }
    >
      <Card className="divide-y p-0">
        {found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((lesson) => (
          <LessonRow key={lesson.id} lesson={lesson} actions={actions} />
        ))}
        {found.length === 0 && <p className="px-4 py-8 text-center text-muted">No lesson matches.</p>}
      </Card>
      <Pager page={page} pageSize={PAGE_SIZE} total={found.length} />
    </Section>
  );
}
