import type { ScoredLesson } from '@/lib/lessons/judge/list';
import { Card } from '../ui/card';
import { Code } from '../ui/code';
import { formatCount, formatPercent } from '../ui/format';
import { Section } from '../ui/page';
import { Table, Td, Th } from '../ui/table';
import { formatFired, formatHelped } from './counts';

const ROWS_SHOWN = 12;

export function TriggerTable({ lessons }: { lessons: ScoredLesson[] }) {
  const fired = lessons
    .flatMap(({ id, triggers }) => triggers.map((trigger) => ({ id, ...trigger })))
    .filter((trigger) => trigger.fired !== 0)
    .sort((a, b) => (a.precision ?? 2) - (b.precision ?? 2));
  return (
    <Section title="Trigger precision" description="Of the firings that could be judged, how many helped. Worst first.">
      {fired.length === 0 ? (
        <Card className="py-8 text-center text-muted">No trigger has fired yet.</Card>
      ) : (
        <Table label="Trigger precision">
          <thead>
            <tr>
              <Th>Trigger</Th>
              <Th numeric>Fired</Th>
              <Th numeric>Helped</Th>
            </tr>
          </thead>
          <tbody>
            {fired.slice(0, ROWS_SHOWN).map((trigger) => (
              <tr key={trigger.id + trigger.on + trigger.match}>
                <Td>
                  <Code>{trigger.match}</Code>
                  <p className="wrap-anywhere mt-1 text-muted text-xs">
                    {trigger.id} · {trigger.on}
                  </p>
                </Td>
                <Td numeric>{formatFired(trigger)}</Td>
                <Td numeric className="whitespace-nowrap">
                  {trigger.precision !== null && <p className="font-medium">{formatPercent(trigger.precision)}</p>}
                  <p className="text-muted text-xs">{formatHelped(trigger)}</p>
                </Td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {fired.length > ROWS_SHOWN && (
        <p className="text-muted text-xs">
          And {formatCount(fired.length - ROWS_SHOWN, 'more trigger')}: <Code>pantry-signals lessons show ID</Code>
        </p>
      )}
    </Section>
  );
}
