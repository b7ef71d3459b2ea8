import { ChevronRight } from 'lucide-react';
import type { BoardTask } from '@/lib/tasks/overview/board';
import type { Result } from '@/lib/views/result';
import { ActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { Callout } from '../ui/callout';
import { cn } from '../ui/cn';
import { Code } from '../ui/code';
import { CopyButton } from '../ui/copy-button';
import { formatCount } from '../ui/format';
import { ProjectName } from '../ui/project-name';
import { Time } from '../ui/time';
import { Evidence, Notes } from './evidence';
import { DELIVERY_TONES, toneOf } from './tones';

const CHECKS_IN_BRIEF = 3;

export type TaskActions = Record<'reopen' | 'accept', (project: string, session: string) => Promise<Result>>;

interface RowProps {
  task: BoardTask;
  actions: TaskActions;
}

function Waiting({ task, actions }: RowProps) {
  const { block, tried, project, session } = task;
  if (!block) return null;
  return (
    <Callout tone="bad">
      <p>
        <span className="font-medium">Waiting for you ({block.class}).</span> {block.evidence}
      </p>
      <Notes title="Tried" lines={tried} className="mt-2" />
      <ActionButton size="sm" className="mt-2.5" action={actions.reopen.bind(null, project, session)} done="Reopened">
        Reopen
      </ActionButton>
    </Callout>
  );
}

function ChangedChecks({ task, actions }: RowProps) {
  const { dropped, contract, project, session } = task;
  if (dropped.length === 0) return null;
  return (
    <Callout tone="warn">
      <p className="font-medium">
        A check was changed or removed after it failed, so the task is only partially verified.
      </p>
      <dl className="mt-2 grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1.5 *:odd:text-xs">
        <dt>Failed</dt>
        <dd className="flex flex-wrap gap-1.5">
          {dropped.map(({ key, command }) => (
            <Code key={key}>{command}</Code>
          ))}
        </dd>
        <dt>Now</dt>
        <dd className="flex flex-wrap gap-1.5">
          {contract.checks.length === 0 && 'No checks'}
          {contract.checks.map((command) => (
            <Code key={command}>{command}</Code>
          ))}
        </dd>
      </dl>
      <ActionButton size="sm" className="mt-2.5" action={actions.accept.bind(null, project, session)} done="Accepted">
        Accept the change
      </ActionButton>
    </Callout>
  );
}

function evidenceInBrief({ criteria, receipt, stale }: BoardTask): string {
  const checks = criteria.filter(({ kind }) => kind === 'check');
  if (checks.length === 0) return 'no checks, so not verified';
  if (!receipt) return `${formatCount(checks.length, 'check')}, no receipt`;
  if (stale.length > 0) return 'the receipt is stale';
  return `${checks.filter(({ status }) => status === 'observed').length} of ${formatCount(checks.length, 'check')} observed`;
}

export function TaskRow({ task, actions }: RowProps) {
  const { contract, state, delivery, sessions, effort } = task;
  const facts = [
    contract.type,
    task.model,
    task.agreement,
    formatCount(sessions.length, 'session'),
    effort && formatCount(effort.turns, 'turn'),
  ];
  return (
    <li className="flex flex-col gap-2.5 px-4 py-3.5">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-72">
          <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <h3 className={cn('wrap-anywhere font-medium', task.idle && 'text-muted')}>{contract.goal}</h3>
            <Badge tone={toneOf(task)}>{task.idle ?? state}</Badge>
            {task.isHandedOff && <Badge>handed off</Badge>}
            {delivery && <Badge tone={DELIVERY_TONES[delivery]}>{delivery} at close</Badge>}
          </div>
          <p className="wrap-anywhere mt-0.5 text-muted text-xs">
            <ProjectName project={task.project} /> · {facts.filter(Boolean).join(' · ')} ·{' '}
            <Time at={task.updatedAt} as="relative" />
          </p>
        </div>
        {!task.isSetAside && (
          <CopyButton
            size="sm"
            variant={state === 'complete' || task.idle ? 'ghost' : 'secondary'}
            text={task.resumePrompt}
          >
            Copy resume prompt
          </CopyButton>
        )}
      </div>
      <Waiting task={task} actions={actions} />
      <ChangedChecks task={task} actions={actions} />
      <details className="group">
        <summary className="flex w-fit flex-wrap cursor-pointer list-none items-center gap-1 rounded text-muted text-xs hover:text-ink [&::-webkit-details-marker]:hidden">
          <ChevronRight className="size-3.5 group-open:rotate-90" />
          Evidence: {evidenceInBrief(task)}
          {contract.checks.slice(0, CHECKS_IN_BRIEF).map((command) => (
            <Code key={command} className="ml-1 max-w-56 truncate py-0 text-muted group-open:hidden">
              {command}
            </Code>
          ))}
        </summary>
        <Evidence task={task} />
      </details>
    </li>
  );
}
