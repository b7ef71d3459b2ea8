import type { ListedItem } from '@/lib/runs/backlog/backlog';
import { ProjectName } from '../ui/project-name';
import { Table, Td, Th } from '../ui/table';
import type { StartActions } from './actions';
import { StartButton } from './start-button';
import { StatusBadge } from './status';

export function BacklogTable({ items, actions }: { items: ListedItem[]; actions: StartActions }) {
  return (
    <>
      <Table label="Backlog">
        <thead>
          <tr>
            <Th>Status</Th>
            <Th>Goal</Th>
            <Th>Project</Th>
            <Th numeric>Attempts</Th>
            <Th>
              <span className="sr-only">Start</span>
            </Th>
          </tr>
        </thead>
        <tbody>
          {items.map(({ id, project, status, approved, goal, attempts }) => (
            <tr key={`${project} ${id}`}>
              <Td>
                <StatusBadge status={status} />
              </Td>
              <Td className="wrap-anywhere w-full min-w-48 whitespace-normal">
                {goal}
                {status === 'ready' && !approved && <p className="text-muted text-xs">Not approved for beat</p>}
              </Td>
              <Td className="whitespace-nowrap">
                <ProjectName project={project} />
              </Td>
              <Td numeric>{attempts}</Td>
              <Td>
                {(status === 'ready' || status === 'blocked') && (
                  <StartButton size="sm" id={id} project={project} actions={actions}>
                    Run
                  </StartButton>
                )}
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="wrap-anywhere text-muted text-xs">
        Edit it in {[...new Set(items.map(({ file }) => file))].join(', ')}
      </p>
    </>
  );
}
