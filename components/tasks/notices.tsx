import { ListChecks } from 'lucide-react';
import type { Problem } from '@/lib/errors/errors';
import { Callout } from '../ui/callout';
import { Code } from '../ui/code';
import { CopyButton } from '../ui/copy-button';
import { EmptyState } from '../ui/states';

const EXAMPLE = 'pantry-signals task start --goal "Login works again" --check "npm test"';
const PROBLEMS_SHOWN = 5;

export function NoTasks() {
  return (
    <EmptyState
      icon={<ListChecks />}
      title="No task yet"
      action={<CopyButton text={EXAMPLE}>Copy the command</CopyButton>}
    >
      <p>
        No session's plan has a definition of done. After <Code>pantry-signals init</Code>, agents are asked for one
        before their first edit. Or write one yourself, in a project:
      </p>
      <p className="mt-3">
        <Code>{EXAMPLE}</Code>
      </p>
    </EmptyState>
  );
}

export function Unread({ problems }: { problems: Problem[] }) {
  const lines = [
    ...new Set(problems.map(({ path, reason }) => (reason.includes(path) ? reason : `${path}: ${reason}`))),
  ];
  if (lines.length === 0) return null;
  return (
    <Callout tone="warn" role="alert">
      <p className="font-medium">Some files could not be read, so tasks and figures may be missing.</p>
      <ul className="mt-1 text-xs">
        {lines.slice(0, PROBLEMS_SHOWN).map((line) => (
          <li key={line}>{line}</li>
        ))}
        {lines.length > PROBLEMS_SHOWN && <li>And {lines.length - PROBLEMS_SHOWN} more.</li>}
      </ul>
    </Callout>
  );
}
