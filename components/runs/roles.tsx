import type { Problem } from '@/lib/base/errors';
import type { RoleStatus } from '@/lib/runs/roles/status';
import type { ListedMove, Verdict } from '@/lib/runs/roles/suggestions';
import type { Result } from '@/lib/views/result';
import { ActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { Code } from '../ui/code';
import { Section } from '../ui/page';
import { Problems } from '../ui/problems';
import { ProjectName } from '../ui/project-name';
import { Table, Td, Th } from '../ui/table';
import { Time } from '../ui/time';

type Judge = (id: string, verdict: Verdict) => Promise<Result>;

function Suggestion({ move, judge }: { move: ListedMove; judge: Judge }) {
  const { id, role, text, subject, project, independent, at } = move;
  return (
    <li className="flex flex-wrap items-start gap-3 px-4 py-3">
      <div className="wrap-anywhere min-w-0 flex-1 basis-64">
        {subject && <p className="font-medium">{subject.goal}</p>}
        <p>{text}</p>
        {subject?.checks.map((check) => (
          <p key={check} className="whitespace-pre-wrap text-xs">
            Check, run as you: <Code>{check}</Code>
          </p>
        ))}
        <p className="text-muted text-xs">
          {role}: {move.move}
          {independent === false && ', not independent'} · <ProjectName project={project} /> ·{' '}
          <Time at={at} as="relative" />
        </p>
      </div>
      <div className="flex gap-2">
        <ActionButton size="sm" action={judge.bind(null, id, 'rejected')} done="Rejected">
          Reject
        </ActionButton>
        <ActionButton size="sm" action={judge.bind(null, id, 'accepted')} done="Accepted">
          Accept
        </ActionButton>
      </div>
    </li>
  );
}

function LastTurn({ last, trouble }: RoleStatus) {
  if (!last) return trouble?.detail ?? 'None yet';
  const [move] = last.moves;
  return (
    <>
      {trouble?.detail ?? last.reason ?? (move && `${move.move}: ${move.text}`)}
      <p className="text-muted text-xs">
        <Time at={last.at} as="relative" /> · {last.outcome}
        {last.independent === false && ', not independent'} · version {last.version}, prompt {last.promptVersion}
      </p>
    </>
  );
}

function State({ on, trouble }: RoleStatus) {
  if (trouble) return <Badge tone="warn">{trouble.type === 'silent' ? 'silent' : 'cannot read'}</Badge>;
  return <Badge tone={on ? 'good' : 'neutral'}>{on ? 'on' : 'off'}</Badge>;
}

export function Roles({ statuses, problems, judge }: { statuses: RoleStatus[]; problems: Problem[]; judge: Judge }) {
  const used = statuses.filter(({ on, last }) => on || last);
  const waiting = statuses.flatMap((status) => status.waiting);
  const description = (
    <>
      They find the next work, and nothing that they suggest runs before your yes.{' '}
      {used.length === 0 && 'All are off. '}
      In a project, <Code>pantry-signals role</Code> lists them, and <Code>role audit --on</Code> turns one on.
    </>
  );
  return (
    <Section id="roles" title="Roles" description={description}>
      <Problems problems={problems} />
      {waiting.length > 0 && (
        <ul aria-label="Suggestions" className="divide-y rounded-lg border">
          {waiting.map((move) => (
            <Suggestion key={move.id} move={move} judge={judge} />
          ))}
        </ul>
      )}
      {used.length > 0 && (
        <Table label="Roles">
          <thead>
            <tr>
              <Th>State</Th>
              <Th>Role</Th>
              <Th>Last turn</Th>
              <Th>Project</Th>
              <Th numeric>Accepted</Th>
            </tr>
          </thead>
          <tbody>
            {used.map((status) => (
              <tr key={`${status.project} ${status.name}`}>
                <Td>
                  <State {...status} />
                </Td>
                <Td className="whitespace-nowrap">
                  <span className="font-medium">{status.name}</span>, {status.cadence}
                  <p className="text-muted text-xs">{status.asks}</p>
                </Td>
                <Td className="wrap-anywhere w-full min-w-64 whitespace-normal">
                  <LastTurn {...status} />
                </Td>
                <Td className="whitespace-nowrap">
                  <ProjectName project={status.project} />
                </Td>
                <Td numeric className="whitespace-nowrap">
                  {status.verdicts > 0 ? `${status.accepted} of ${status.verdicts}` : 'No verdict'}
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </Section>
  );
}
