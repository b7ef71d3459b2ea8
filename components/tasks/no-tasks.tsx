import { ListChecks } from 'lucide-react';
import { Code } from '../ui/code';
import { CopyButton } from '../ui/copy-button';
import { EmptyState } from '../ui/states';

const EXAMPLE = 'pantry-signals task start --goal "Login works again" --check "npm test"';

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
