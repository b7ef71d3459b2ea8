import { BookOpen } from 'lucide-react';
import { Callout } from '../ui/callout';
import { Code } from '../ui/code';
import { LinkButton } from '../ui/link';
import { ProjectName } from '../ui/project-name';
import { EmptyState } from '../ui/states';

export function NoLessons({ project }: { project?: string }) {
  return (
    <EmptyState
      icon={<BookOpen />}
      title="No lessons yet"
      action={<LinkButton href="/signals">Open the inbox</LinkButton>}
    >
      {project && (
        <>
          None was found in <ProjectName project={project} />.{' '}
        </>
      )}
      An error that is fixed in three sessions becomes a proposal, and applying it writes a lesson. To write your own,
      {project && 'press “Add a lesson”, or '}run <Code>pantry-signals lessons add</Code> in a project.
    </EmptyState>
  );
}

export function NotConnected() {
  return (
    <Callout tone="warn">
      These lessons cannot fire, since this project has no hooks yet. Run <Code>pantry-signals init</Code> in it.
    </Callout>
  );
}
