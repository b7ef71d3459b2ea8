import type { ReactNode } from 'react';
import type { OutcomeRow } from '@/lib/views/inbox/outcomes';
import { KindLabel } from '../inbox/kind-label';
import { Badge, type Tone } from '../ui/badge';
import { Link } from '../ui/link';
import { ProjectName } from '../ui/project-name';
import { Table, Td, Th } from '../ui/table';
import { Time } from '../ui/time';

const TONES = new Map<string, Tone>([
  ['accepted', 'good'],
  ['edited', 'good'],
  ['applied', 'good'],
  ['rejected', 'bad'],
  ['ignored', 'warn'],
  ['tuned', 'accent'],
  ['unlocked', 'accent'],
]);

function Subject({ row: { proposal, title, kind } }: { row: OutcomeRow }) {
  if (title === null) return <span>{proposal ?? `The ${kind} kind`}</span>;
  return (
    <Link href={`/signals/${proposal}`} dir="auto" className="font-medium hover:underline">
      {title}
    </Link>
  );
}

function Names({ names, first = names[0] }: { names: string[]; first?: ReactNode }) {
  return (
    <span title={names.join(', ')} className="flex max-w-44 gap-1 whitespace-nowrap">
      <span className="truncate">{first}</span>
      {names.length > 1 && ` +${names.length - 1}`}
    </span>
  );
}

export function OutcomeTable({ rows }: { rows: OutcomeRow[] }) {
  return (
    <Table label="The outcome log">
      <thead>
        <tr>
          <Th>Event</Th>
          <Th className="w-full">Proposal</Th>
          <Th className="max-sm:hidden">Kind</Th>
          <Th className="max-lg:hidden">Projects</Th>
          <Th className="max-xl:hidden">Harnesses</Th>
          <Th numeric className="max-sm:hidden">
            When
          </Th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.id}>
            <Td>
              <Badge
                tone={row.isUndone ? 'neutral' : TONES.get(row.event)}
                className={row.isUndone ? 'line-through' : ''}
              >
                {row.event}
              </Badge>
            </Td>
            <Td className="wrap-anywhere">
              <Subject row={row} />
              <p className="text-muted text-xs">
                {[row.note, row.isUndone && 'Later taken back'].filter(Boolean).join(' · ')}
              </p>
              <p className="text-muted text-xs sm:hidden">
                <Time at={row.at} as="minute" />
              </p>
            </Td>
            <Td className="text-muted max-sm:hidden">
              <KindLabel kind={row.kind} />
            </Td>
            <Td className="text-muted max-lg:hidden">
              <Names names={row.projects} first={row.projects[0] && <ProjectName project={row.projects[0]} />} />
            </Td>
            <Td className="text-muted max-xl:hidden">
              <Names names={row.harnessNames} />
            </Td>
            <Td numeric className="text-muted max-sm:hidden">
              <Time at={row.at} as="minute" />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
