import type { LedgerRow, LedgerView } from '@/lib/views/inbox/ledger';
import { KindLabel } from '../inbox/kind-label';
import { Link } from '../ui/link';
import { ProjectName } from '../ui/project-name';
import { Table, Td, Th } from '../ui/table';
import { Time } from '../ui/time';
import { Highlighted } from './highlighted';
import { sessionHref } from './session-href';

const COLUMNS: Record<LedgerView, { label: string; text: string; note?: string }> = {
  signals: { label: 'Signals', text: 'Pattern', note: 'Logged by' },
  sessions: { label: 'Sessions', text: 'First prompt', note: 'Prompts' },
  prompts: { label: 'Matching prompts', text: 'Prompt' },
};

interface LedgerTableProps {
  view: LedgerView;
  rows: LedgerRow[];
  query: string;
  /** What to mark of it. */
  pattern: string;
}

export function LedgerTable({ view, rows, query, pattern }: LedgerTableProps) {
  const { label, text, note } = COLUMNS[view];
  return (
    <Table label={label} className="max-lg:[&_:is(th,td):not(:first-child)]:hidden">
      <thead>
        <tr>
          <Th className="w-full">{text}</Th>
          {view === 'signals' && <Th>Kind</Th>}
          {note && <Th>{note}</Th>}
          <Th>Project</Th>
          <Th>Harness</Th>
          <Th numeric>When</Th>
        </tr>
      </thead>
      <tbody className="whitespace-nowrap text-muted">
        {rows.map((row) => (
          <tr key={row.id}>
            <Td className="wrap-anywhere whitespace-normal">
              <Link href={sessionHref(row, query)} dir="auto" className="line-clamp-3 text-ink hover:underline">
                {row.text ? (
                  <Highlighted text={row.text} pattern={pattern} />
                ) : (
                  <span className="text-muted italic">No text stored</span>
                )}
              </Link>
              <p className="text-xs lg:hidden">
                <Time at={row.at} /> · {row.kind && `${row.kind} · `}
                {row.project && (
                  <>
                    <ProjectName project={row.project} /> ·{' '}
                  </>
                )}
                {row.harnessName}
              </p>
            </Td>
            {row.kind && (
              <Td>
                <KindLabel kind={row.kind} />
              </Td>
            )}
            {note && <Td>{row.note}</Td>}
            <Td title={row.project ?? undefined} className="max-w-44 truncate">
              {row.project && <ProjectName project={row.project} />}
            </Td>
            <Td>{row.harnessName}</Td>
            <Td numeric>
              <Time at={row.at} as="minute" />
            </Td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
