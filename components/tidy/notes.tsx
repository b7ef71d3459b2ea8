import type { ReactNode } from 'react';
import type { TidyReport } from '@/lib/tidy/report';
import { Link } from '../ui/link';
import { TYPE_NAMES } from './type-names';

const SHORT_LIST = 8;

function Group({ title, count, children }: { title: string; count: number; children: ReactNode }) {
  if (count === 0) return null;
  return (
    <details open={count <= SHORT_LIST}>
      <summary className="cursor-pointer font-semibold">
        {title} <span className="font-normal text-muted tabular-nums">{count}</span>
      </summary>
      <ul className="wrap-anywhere mt-2 flex flex-col gap-2">{children}</ul>
    </details>
  );
}

/** What a run leaves as it is. */
export function Notes({ report: { kept, reminders, lessons } }: { report: TidyReport }) {
  return (
    <>
      <Group title="Kept" count={kept.length}>
        {kept.map(({ type, name, reason }) => (
          <li key={`${type} ${name}`}>
            <span className="text-muted">{TYPE_NAMES[type].one}</span> {name}
            <p className="text-muted text-xs">{reason}</p>
          </li>
        ))}
      </Group>
      <Group title="Steps to do by hand" count={reminders.length}>
        {reminders.map((reminder) => (
          <li key={reminder}>{reminder}</li>
        ))}
      </Group>
      <Group title="Lessons to clean up" count={lessons.length}>
        {lessons.map((lesson) => (
          <li key={lesson}>{lesson}</li>
        ))}
        <li>
          <Link href="/lessons" className="text-accent underline">
            Review them
          </Link>
        </li>
      </Group>
    </>
  );
}
