import type { Attempt } from '@/lib/runs/state/run';
import { Notes, outputOfChecks } from '../tasks/evidence';
import { Badge } from '../ui/badge';
import { Card } from '../ui/card';
import { CodeBlock } from '../ui/code';
import { Section } from '../ui/page';

function AttemptCard({ attempt, number }: { attempt: Attempt; number: number }) {
  const { commit, model, summary, results, verdict, failure, lessons } = attempt;
  const state = failure ? 'failed' : !verdict ? 'unfinished' : results?.length ? 'passed' : 'not known';
  const critic = verdict && `${verdict.harness}${verdict.independent ? '' : ', not independent'}`;
  return (
    <Card className="flex flex-col gap-3">
      <h3 className="flex flex-wrap items-center gap-2 font-medium">
        Attempt {number} <Badge tone={failure ? 'bad' : state === 'passed' ? 'good' : 'neutral'}>{state}</Badge>
        <span className="font-normal text-muted text-xs">
          {[commit.slice(0, 7), model].filter(Boolean).join(' · ')}
        </span>
      </h3>
      {failure && !verdict && <p className="wrap-anywhere">{failure.message}</p>}
      {results && results.length > 0 && (
        <CodeBlock label={`Receipts of attempt ${number}`}>{outputOfChecks(results)}</CodeBlock>
      )}
      {verdict && (
        <Notes
          title={`The critic's blockers (${critic})`}
          lines={verdict.blockers.length > 0 ? verdict.blockers : ['None.']}
        />
      )}
      <Notes title="The critic's notes" lines={verdict?.notes ?? []} />
      <Notes title="The agent's own account" lines={summary ? [summary] : []} />
      <Notes title="Lessons that landing keeps" lines={failure ? [] : lessons.map(({ text }) => text)} />
    </Card>
  );
}

/** The latest first. */
export function Attempts({ attempts }: { attempts: Attempt[] }) {
  if (attempts.length === 0) return null;
  const numbered = attempts.map((attempt, place) => ({ attempt, number: place + 1 }));
  return (
    <Section title="Attempts">
      {numbered.reverse().map((one) => (
        <AttemptCard key={one.number} {...one} />
      ))}
    </Section>
  );
}
