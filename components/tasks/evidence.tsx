import type { Receipt } from '@/lib/tasks/contract/facts';
import type { BoardTask } from '@/lib/tasks/overview/board';
import { Badge } from '../ui/badge';
import { Code, CodeBlock } from '../ui/code';
import { Time } from '../ui/time';
import { EVIDENCE_TONES } from './tones';

const TITLE = 'font-medium text-xs';

export function Notes({ title, lines, className }: { title: string; lines: string[]; className?: string }) {
  if (lines.length === 0) return null;
  return (
    <div className={className}>
      <h4 className={TITLE}>{title}</h4>
      <ul className="wrap-anywhere mt-1 list-disc pl-4 marker:text-faint">
        {[...new Set(lines)].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </div>
  );
}

function Criteria({ criteria }: Pick<BoardTask, 'criteria'>) {
  return (
    <ul aria-label="Finish line" className="flex flex-col gap-1.5">
      {criteria.map(({ kind, text, status, reason }) => (
        <li key={`${kind} ${text}`} className="flex items-start gap-2.5">
          <span className="flex w-21 shrink-0">
            <Badge tone={EVIDENCE_TONES[status]}>{status}</Badge>
          </span>
          <p className="wrap-anywhere min-w-0">
            <span className="text-muted">{kind}:</span> {kind === 'check' ? <Code>{text}</Code> : text}{' '}
            <span className="text-muted text-xs">({reason})</span>
          </p>
        </li>
      ))}
    </ul>
  );
}

export function outputOfChecks(results: Receipt['results']): string {
  const outputs = results.map(({ command, exitCode, timedOut, tail }) =>
    [`$ ${command}`, tail, timedOut ? '[timed out]' : `[exit code ${exitCode ?? 'none'}]`].filter(Boolean).join('\n'),
  );
  return outputs.join('\n\n');
}

function LatestReceipt({ receipt, stale, goal }: { receipt: Receipt; stale: string[]; goal: string }) {
  const output = outputOfChecks(receipt.results);
  return (
    <div className="flex flex-col gap-1.5">
      <h4 className={TITLE}>Latest receipt</h4>
      <p className="wrap-anywhere text-muted text-xs">
        <Time at={receipt.at} as="minute" />
        {receipt.commit && `, on ${receipt.branch ?? 'a detached HEAD'} at ${receipt.commit.slice(0, 7)}`}.
        {stale.length > 0 && ` Stale: ${stale.join(', and ')}.`}
      </p>
      {output && <CodeBlock label={`Output of the checks for ${goal}`}>{output}</CodeBlock>}
    </div>
  );
}

export function Evidence({ task }: { task: BoardTask }) {
  const { receipt, closed, block, state } = task;
  const review = task.facts.findLast((fact) => fact.event === 'review');
  return (
    <div className="mt-3 flex flex-col gap-4 pb-1 md:pl-4.5">
      <Criteria criteria={task.criteria} />
      {receipt && <LatestReceipt receipt={receipt} stale={task.stale} goal={task.contract.goal} />}
      {review && (
        <Notes
          title={review.independent ? 'Independent review' : "The maker's own review"}
          lines={review.findings.length > 0 ? review.findings : ['No findings.']}
        />
      )}
      <Notes title="At close" lines={closed ? [closed.reason] : []} />
      <Notes title="Edited outside the agreed scope" lines={closed?.outsideScope ?? []} />
      <Notes title="Tried" lines={block ? [] : task.tried} />
      <Notes title="Confirmed facts" lines={task.confirmed} />
      <Notes title="Guesses" lines={task.guesses} />
      <Notes title="Next step" lines={state === 'complete' || task.isSetAside ? [] : [task.next]} />
      <p className="wrap-anywhere text-muted text-xs">Plan: {task.plan}</p>
    </div>
  );
}
