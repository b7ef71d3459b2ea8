import type { Problem } from '@/lib/base/errors';
import { Callout } from './callout';
import { formatCount, formatNumber } from './format';

const MOST_LISTED = 20;

/** What could not be read, so that what is missing never passes for nothing. Absent when there is none. */
export function Problems({ problems, className }: { problems: readonly Problem[]; className?: string }) {
  if (problems.length === 0) return null;
  const listed = new Map(problems.slice(0, MOST_LISTED).map((problem) => [problem.path + problem.reason, problem]));
  return (
    <Callout tone="warn" className={className}>
      <details open={problems.length <= 2}>
        <summary className="font-medium">{formatCount(problems.length, 'problem')} while reading</summary>
        <ul className="mt-1.5 flex flex-col gap-1.5 text-xs">
          {[...listed].map(([key, { path, reason }]) => (
            <li key={key}>
              <span className="font-mono">{path}</span>: {reason}
            </li>
          ))}
          {problems.length > MOST_LISTED && (
            <li>and {formatNumber(problems.length - MOST_LISTED)} more, which “pantry-signals harvest --json” lists</li>
          )}
        </ul>
      </details>
    </Callout>
  );
}
