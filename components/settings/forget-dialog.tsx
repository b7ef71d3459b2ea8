import type { KnownProject } from '@/lib/history/sessions/projects';
import type { ForgetPlan } from '@/lib/setup/forget/plan';
import type { Result } from '@/lib/views/result';
import { Button } from '../ui/button';
import { CodeBlock } from '../ui/code';
import { Dialog } from '../ui/dialog';
import { formatNumber } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { Metric, Metrics } from '../ui/metric';
import { toast } from '../ui/toast';
import { useAction } from '../ui/use-action';
import { useLoaded } from '../ui/use-loaded';

export interface ForgetActions {
  previewForget(project: string): Promise<Result<ForgetPlan>>;
  forgetProject(project: string): Promise<Result>;
}

const VERBS = { delete: 'Delete', trim: 'Trim  ' };

function WhatGoes({ plan: { projects, sessions, prompts, signals, proposals, files } }: { plan: ForgetPlan }) {
  const lines = [
    ...projects.map((path) => `Forget the project ${path}`),
    ...proposals.map(({ action, title }) => `${VERBS[action]} the proposal “${title}”`),
    ...files.map(({ action, path }) => `${VERBS[action]} ${path}`),
  ];
  return (
    <>
      <Metrics>
        <Metric label="Sessions" value={formatNumber(sessions.length)} />
        <Metric label="Prompts" value={formatNumber(prompts)} />
        <Metric label="Signals" value={formatNumber(signals)} />
      </Metrics>
      {lines.length > 0 && (
        <CodeBlock label="Proposals and files" className="max-h-56 shrink-0">
          {lines.join('\n')}
        </CodeBlock>
      )}
    </>
  );
}

export function ForgetDialog({
  project,
  actions,
  onClose,
}: {
  project: KnownProject;
  actions: ForgetActions;
  onClose(): void;
}) {
  const plan = useLoaded(() => actions.previewForget(project.path));
  const { run, isPending } = useAction();

  function forgotten() {
    onClose();
    toast.success(`${project.name} is forgotten`);
  }

  return (
    <Dialog
      open
      onClose={onClose}
      title={`Forget ${project.name}?`}
      description="This deletes what is stored about it, and it is never read again. There is no undo. Your transcripts are not touched."
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="danger"
            disabled={!plan?.ok || isPending}
            onClick={() => run(() => actions.forgetProject(project.path), forgotten)}
          >
            Forget for good
          </Button>
        </>
      }
    >
      <Loaded result={plan}>{(value) => <WhatGoes plan={value} />}</Loaded>
    </Dialog>
  );
}
