import type { BoardTask } from '@/lib/tasks/overview/board';
import { Section } from '../ui/page';
import { Pager } from '../ui/pager';
import { Tabs } from '../ui/tabs';
import { type TaskActions, TaskRow } from './task-row';
import { STATE_TONES } from './tones';

const PAGE_SIZE = 8;

interface TaskListProps {
  tasks: BoardTask[];
  /** From the address, so it may name no state. */
  state: string | undefined;
  page: number;
  actions: TaskActions;
}

export function TaskList({ tasks, state = '', page: wanted, actions }: TaskListProps) {
  const inState = (name: string) => tasks.filter((task) => name === '' || (task.idle ?? task.state) === name);
  const tabs = ['', ...Object.keys(STATE_TONES), 'stale', 'set aside']
    .map((value) => ({
      value,
      label: value.replace(/^./, (first) => first.toUpperCase()) || 'All',
      count: inState(value).length,
    }))
    .filter(({ value, count }) => count > 0 || value === state);
  const matching = inState(state);
  const page = Math.min(wanted, Math.max(1, Math.ceil(matching.length / PAGE_SIZE)));

  return (
    <Section title="Finish lines" actions={<Tabs label="State" param="state" current={state} tabs={tabs} />}>
      {matching.length === 0 ? (
        <p className="rounded-lg border px-4 py-8 text-center text-muted">No task is in this state.</p>
      ) : (
        <ul aria-label="Tasks" className="divide-y rounded-lg border bg-surface">
          {matching.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((task) => (
            <TaskRow key={`${task.project} ${task.id}`} task={task} actions={actions} />
          ))}
        </ul>
      )}
      <Pager page={page} pageSize={PAGE_SIZE} total={matching.length} />
    </Section>
  );
}
