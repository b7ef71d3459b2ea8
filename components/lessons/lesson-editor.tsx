'use client';

import { Pencil, Plus } from 'lucide-react';
import { type FormEvent, useId, useState, useTransition } from 'react';
import type { NewLesson } from '@/lib/lessons/add/add';
import type { Revision } from '@/lib/lessons/change/revise';
import type { LessonType } from '@/lib/lessons/files/lesson';
import type { ScoredLesson } from '@/lib/lessons/judge/list';
import type { Result } from '@/lib/views/result';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Dialog } from '../ui/dialog';
import { Field, Select, Textarea } from '../ui/fields';
import { toast } from '../ui/toast';
import { reach } from '../ui/use-action';

const TYPES: Record<LessonType, string> = {
  lesson: 'Lesson',
  gotcha: 'Gotcha',
  fact: 'Fact',
  decision: 'Decision',
  question: 'Question',
};
const SCOPES = [
  { value: 'project', label: 'This project' },
  { value: 'user', label: 'Every project' },
];
const TRIGGERS = [
  { on: 'error', list: 'errors', label: 'Errors in output', example: 'no such table' },
  { on: 'command', list: 'commands', label: 'Commands', example: 'terraform apply' },
  { on: 'file', list: 'files', label: 'Files read or edited', example: 'db/migrations/**' },
  { on: 'topic', list: 'topics', label: 'Topics in your prompt', example: 'billing' },
] as const;

type Typed = Partial<Record<'text' | 'type' | 'scope' | (typeof TRIGGERS)[number]['list'], string>>;

interface EditorProps {
  /** Absent for a new one. */
  lesson?: ScoredLesson;
  /** Gets only the fields that were touched, so that an edit made elsewhere meanwhile stays. */
  save(fields: Revision & Pick<NewLesson, 'scope'>): Promise<Result<{ id: string }>>;
}

const linesOf = (text?: string) =>
  text
    ?.split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** A button and its dialog. What was typed outlives Esc and a failed save; only Cancel drops it. */
export function LessonEditor({ lesson, save }: EditorProps) {
  const form = useId();
  const [isOpen, setOpen] = useState(false);
  const [typed, setTyped] = useState<Typed>({});
  const [failure, setFailure] = useState<string>();
  const [isPending, startTransition] = useTransition();
  const title = lesson ? `Edit ${lesson.id}` : 'Add a lesson';
  const bind = (name: keyof Typed, saved = '') => ({
    value: typed[name] ?? saved,
    onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [name]: target.value }),
  });

  function finish(): void {
    setOpen(false);
    setTyped({});
    setFailure(undefined);
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    const triggers = Object.fromEntries(TRIGGERS.map(({ list }) => [list, linesOf(typed[list])]));
    startTransition(async () => {
      const result = await reach(() => save({ text: typed.text, type: typed.type, scope: typed.scope, triggers }));
      if (!result.ok) return setFailure(result.message);
      toast.success(`Saved ${result.value.id}.`);
      finish();
    });
  }

  return (
    <>
      <Button size={lesson ? 'sm' : 'md'} onClick={() => setOpen(true)}>
        {lesson ? <Pencil /> : <Plus />} {title}
      </Button>
      <Dialog
        open={isOpen}
        onClose={() => setOpen(false)}
        hasEdits={Object.keys(typed).length > 0}
        title={title}
        description="The agent is told it when a trigger matches. Write one trigger to a line; * stands for anything."
        footer={
          <>
            <Button onClick={finish}>Cancel</Button>
            <Button variant="primary" type="submit" form={form} disabled={isPending}>
              Save
            </Button>
          </>
        }
      >
        {failure && (
          <Callout tone="bad" role="alert">
            {failure}
          </Callout>
        )}
        <form id={form} onSubmit={submit} className="grid gap-4 sm:grid-cols-2">
          <div className="sm:col-span-2">
            <Field label="What to tell the agent">
              <Textarea required rows={4} {...bind('text', lesson?.text)} />
            </Field>
          </div>
          {TRIGGERS.map(({ on, list, label, example }) => {
            const saved = lesson?.triggers.flatMap((one) => (one.on === on ? one.match : [])).join('\n');
            return (
              <Field key={on} label={label}>
                <Textarea
                  rows={2}
                  className="font-mono text-xs"
                  placeholder={lesson ? undefined : example}
                  {...bind(list, saved)}
                />
              </Field>
            );
          })}
          <Field label="Type">
            <Select
              options={Object.entries(TYPES).map(([value, label]) => ({ value, label }))}
              {...bind('type', lesson?.type ?? 'lesson')}
            />
          </Field>
          {!lesson && (
            <Field label="Applies to">
              <Select options={SCOPES} {...bind('scope', 'project')} />
            </Field>
          )}
        </form>
      </Dialog>
    </>
  );
}
