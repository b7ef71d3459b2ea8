import { Check, X } from 'lucide-react';
import type { Route } from '@/lib/tasks/contract/routing';
import { Badge } from '../ui/badge';
import { formatPercent } from '../ui/format';
import { Section } from '../ui/page';
import { Table, Td, Th } from '../ui/table';

function Recent({ recent }: Pick<Route, 'recent'>) {
  const label = recent.map((passed) => (passed ? 'passed' : 'failed')).join(', ');
  return (
    <span role="img" aria-label={label} className="flex h-5 items-center gap-0.5 *:size-3.5">
      {[...recent.entries()].map(([place, passed]) =>
        passed ? <Check key={place} className="text-good" /> : <X key={place} className="text-bad" />,
      )}
    </span>
  );
}

function Advice({ advice }: Pick<Route, 'advice'>) {
  if (!advice) return <span className="text-muted">None</span>;
  return (
    <span className="flex items-center gap-2 whitespace-nowrap">
      <Badge tone={advice.try === 'cheaper' ? 'good' : 'warn'}>Try a {advice.try} model</Badge>
      <span className="text-muted text-xs">{advice.because}</span>
    </span>
  );
}

export function RoutingTable({ routes }: { routes: Route[] }) {
  return (
    <Section
      title="Routing"
      description="First-try passes by task type and model. Nine of the last ten suggest a cheaper model, and two failures in the last five a stronger one. It only advises."
    >
      {routes.length === 0 ? (
        <p className="rounded-lg border px-4 py-8 text-center text-muted">No task has run its checks yet.</p>
      ) : (
        <Table label="First-try passes by task type and model">
          <thead>
            <tr>
              <Th>Task type</Th>
              <Th>Model</Th>
              <Th numeric>First-try passes</Th>
              <Th>Last ten, oldest first</Th>
              <Th>Advice</Th>
            </tr>
          </thead>
          <tbody>
            {routes.map(({ type, model, passes, tasks, recent, advice }) => (
              <tr key={JSON.stringify([type, model])}>
                <Td>{type ?? <span className="text-muted">No type</span>}</Td>
                <Td className="whitespace-nowrap">{model ?? <span className="text-muted">Unknown</span>}</Td>
                <Td numeric className="whitespace-nowrap">
                  {passes} of {tasks} <span className="text-muted">({formatPercent(passes / tasks)})</span>
                </Td>
                <Td>
                  <Recent recent={recent} />
                </Td>
                <Td>
                  <Advice advice={advice} />
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </Section>
  );
}
