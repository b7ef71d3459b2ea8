'use client';

import { Archive, Check, ChevronRight } from 'lucide-react';
import type { Revision } from '@/lib/lessons/change/revise';
import type { ScoredLesson } from '@/lib/lessons/judge/list';
import type { Result } from '@/lib/views/result';
import { ActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Code } from '../ui/code';
import { Time } from '../ui/time';
import { toast } from '../ui/toast';
import { useAction } from '../ui/use-action';
import { formatFired, formatHelped } from './counts';
import { FiringList, type Judge } from './firing-list';
import { LessonEditor } from './lesson-editor';
import { Prose } from './prose';
import { RUNGS } from './rungs';

export interface LessonActions {
  confirm(id: string): Promise<Result>;
  edit(id: string, revision: Revision): Promise<Result<{ id: string }>>;
  remove(id: string): Promise<Result>;
  restore(id: string): Promise<Result>;
  judge: Judge;
}

function Figure({ label, value }: { label: string; value: string }) {
  return (
    <span className="flex gap-1.5 text-xs md:w-20 md:flex-col md:gap-0 md:text-right">
      <span className="text-muted">{label}</span>
      <span className="font-medium tabular-nums md:text-sm">{value}</span>
    </span>
  );
}

function Facts({ lesson }: { lesson: ScoredLesson }) {
  const { triggers, evidence, check, file, created } = lesson;
  const facts = {
    'Fires on': triggers.map(({ on, match }) => (
      <span key={on + match} className="block">
        {on} <Code>{match}</Code>
      </span>
    )),
    Evidence: evidence.length > 0 && <span className="whitespace-pre-line">{evidence.join('\n')}</span>,
    'Held by': check && <Code>{check}</Code>,
    Written: created && <Time at={created} />,
    File: <Code>{file}</Code>,
  };
  const present = Object.entries(facts).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1.5 text-xs leading-5">
      {present.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-muted">{name}</dt>
          <dd className="wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Buttons({ lesson, actions }: { lesson: ScoredLesson; actions: LessonActions }) {
  const { id, status } = lesson;
  const { run, isPending } = useAction();
  const undo = { label: 'Undo', onClick: () => run(() => actions.restore(id)) };
  const remove = () =>
    run(
      () => actions.remove(id),
      () => toast.success(`Removed ${id}.`, { action: undo }),
    );
  return (
    <div className="flex flex-wrap gap-2">
      {status === 'guess' && (
        <ActionButton size="sm" action={() => actions.confirm(id)} done={`${id} is confirmed.`}>
          <Check /> Confirm {id}
        </ActionButton>
      )}
      <LessonEditor lesson={lesson} save={(fields) => actions.edit(id, fields)} />
      <Button size="sm" disabled={isPending} onClick={remove}>
        <Archive /> Remove {id}
      </Button>
    </div>
  );
}

export function LessonRow({ lesson, actions }: { lesson: ScoredLesson; actions: LessonActions }) {
  const { id, title, text, type, scope, expired, cannotTell } = lesson;
  const rung = RUNGS[lesson.rung];
  return (
    <details aria-label={id} className="group">
      <summary className="flex cursor-pointer list-none flex-wrap items-start gap-x-3 gap-y-2 px-4 py-3 hover:bg-subtle">
        <ChevronRight className="mt-0.5 text-faint group-open:rotate-90" />
        <span className="flex min-w-0 flex-1 basis-64 flex-col gap-1.5">
          <span className="wrap-anywhere">
            <Prose>{title}</Prose>
          </span>
          <span className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
            <span className="wrap-anywhere font-mono">{id}</span>
            <Badge tone={rung.tone}>{rung.name}</Badge>
            {expired && <Badge tone="bad">Expired</Badge>}
            {lesson.worktree && <Badge tone="neutral">Only in a worktree</Badge>}
            <span className="wrap-anywhere">{scope === 'project' ? type : `${type} · ${scope}`}</span>
          </span>
        </span>
        <span className="ml-7 flex flex-wrap gap-x-4 md:ml-0 md:gap-x-2">
          <Figure label="Fired" value={formatFired(lesson)} />
          <Figure label="Helped" value={formatHelped(lesson)} />
          <Figure label="Cannot tell" value={lesson.fired ? String(cannotTell) : '–'} />
        </span>
      </summary>
      <div className="flex flex-col items-start gap-4 px-4 pt-2 pb-4 md:pl-11">
        {text !== title && (
          <p className="wrap-anywhere max-w-3xl whitespace-pre-wrap">
            <Prose>{text}</Prose>
          </p>
        )}
        <Facts lesson={lesson} />
        {lesson.origin !== 'inline' && <Buttons lesson={lesson} actions={actions} />}
        <FiringList lesson={lesson} judge={actions.judge} />
      </div>
    </details>
  );
}
