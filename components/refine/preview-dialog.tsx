import { useEffect, useEffectEvent, useState } from 'react';
import type { RefinePlan, RefineRun } from '@/lib/views/refine';
import type { Result } from '@/lib/views/result';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { CodeBlock } from '../ui/code';
import { Dialog } from '../ui/dialog';
import { Field, Input, Select } from '../ui/fields';
import { formatCount } from '../ui/format';
import { Loaded } from '../ui/loaded';
import { useProjectName } from '../ui/project-name';
import { reach, useAction } from '../ui/use-action';
import { type Subject, useRefine } from './context';
import { Fact, FactList, MadeUpNote, NOTHING_TO_DO, OriginFacts } from './parts';

/** The plan for each project that was chosen, with '' for all. A yes can only be given to the one on show. */
function usePlans(project: string, proposal?: string) {
  const { actions } = useRefine();
  const [plans, setPlans] = useState<Record<string, Result<RefinePlan>>>({});
  const load = useEffectEvent(async (wanted: string) => {
    if (plans[wanted]) return;
    const plan = await reach(() => actions.preview({ project: wanted || undefined, proposal }));
    setPlans((known) => ({ ...known, [wanted]: plan }));
  });
  useEffect(() => void load(project), [project]);
  return {
    shown: plans[project] ?? null,
    projects: plans['']?.ok ? plans[''].value.projects : [project].filter(Boolean),
  };
}

function workInWords({ sessions, proposals }: RefinePlan): string {
  if (sessions === 0) return `Write ${formatCount(proposals, 'proposal')}`;
  const waiting = proposals > 0 ? `, and improve ${formatCount(proposals, 'existing proposal')}` : '';
  return `Read ${formatCount(sessions, 'session')}, draft what it finds${waiting}`;
}

function ExactText({ packets }: Pick<RefinePlan, 'packets'>) {
  const [isShown, setShown] = useState(false);
  const [place, setPlace] = useState(0);
  const options = packets.map(({ step }, at) => ({ value: String(at), label: `Packet ${at + 1}: ${step}` }));
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <Button aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          {isShown ? 'Hide' : 'Show'} the exact text
        </Button>
        {isShown && packets.length > 1 && (
          <Select aria-label="Packet" options={options} onChange={({ target }) => setPlace(Number(target.value))} />
        )}
      </div>
      {isShown && place > 0 && (
        <p className="text-muted text-xs">It will also hold what the packets before it found.</p>
      )}
      {isShown && <CodeBlock label="Exact text">{packets[place]?.prompt ?? ''}</CodeBlock>}
    </div>
  );
}

function WhatIsSent({ plan }: { plan: RefinePlan }) {
  const { packets, sessions, maxTokens, more } = plan;
  if (packets.length === 0) return <Callout tone="good">{NOTHING_TO_DO}</Callout>;
  return (
    <>
      <FactList>
        <Fact label="To do">{workInWords(plan)}</Fact>
        <Fact label="Sends">
          Your prompts, and the commands, rules, skills and scripts that bear on a pattern, all redacted. Nothing from a
          private project
        </Fact>
        <OriginFacts origins={plan}>
          {` in ${formatCount(packets.length, 'packet')}`}
          {sessions > 0 && ', and more for what it finds'}
        </OriginFacts>
        <Fact label="Cap">
          {formatCount(maxTokens, 'token')}
          {more && ', which leaves the rest for another run'}
        </Fact>
      </FactList>
      <ExactText key={packets[0]?.id} packets={packets} />
    </>
  );
}

interface PreviewDialogProps {
  subject?: Subject;
  /** The run to go on from, with its harness, model and project. */
  after?: RefineRun;
  /** Why the harnesses could not be listed. */
  problem: string | null;
  onStarted(run: RefineRun): void;
  onByHand(project?: string): void;
  onClose(): void;
}

export function PreviewDialog({ subject, after, problem, onStarted, onByHand, onClose }: PreviewDialogProps) {
  const { actions, refiners } = useRefine();
  const nameOf = useProjectName();
  const { run, isPending } = useAction();
  const earlier = refiners.find(({ harness }) => harness === after?.refiner.harness);
  const [refiner, setRefiner] = useState(earlier ?? refiners[0]);
  const [model, setModel] = useState((earlier && after?.refiner.model) ?? '');
  const [project, setProject] = useState(after?.project ?? '');
  const { shown, projects } = usePlans(project, subject?.id);
  const plan = shown?.ok && shown.value.packets.length > 0 ? shown.value : null;

  function send() {
    if (!refiner || !plan) return;
    const chosen = { harness: refiner.harness, model: model.trim() || (refiner.model ?? undefined) };
    run(() => actions.start(chosen, plan.agreed), onStarted);
  }

  return (
    <Dialog
      open
      wide
      onClose={onClose}
      title={subject ? `Write “${subject.title}”` : 'Refine'}
      description="Your agent runs with no tools, and its answers are checked. Nothing is sent before you say so."
      footer={
        <>
          <Button variant="ghost" className="mr-auto" onClick={() => onByHand(project || undefined)}>
            Use another model
          </Button>
          <Button onClick={onClose}>Cancel</Button>
          {refiner && (
            <Button variant="primary" disabled={!plan || isPending} onClick={send}>
              {refiner.madeUp ? 'Play the made-up answers' : `Send to ${refiner.name}`}
            </Button>
          )}
        </>
      }
    >
      {problem && <Callout tone="bad">{problem}</Callout>}
      {refiner?.madeUp && <MadeUpNote />}
      <div className="grid grid-cols-1 gap-3 empty:hidden sm:grid-cols-3">
        {refiner && !refiner.madeUp && (
          <>
            <Field label="Harness">
              <Select
                value={refiner.harness}
                options={refiners.map(({ harness, name }) => ({ value: harness, label: name }))}
                onChange={({ target }) => {
                  setRefiner(refiners.find(({ harness }) => harness === target.value));
                  setModel('');
                }}
              />
            </Field>
            <Field label="Model">
              <Input
                value={model}
                placeholder={refiner.model ?? 'Its default model'}
                spellCheck={false}
                onChange={({ target }) => setModel(target.value)}
              />
            </Field>
          </>
        )}
        {!subject && (projects.length > 1 || project !== '') && (
          <Field label="Send text from">
            <Select
              value={project}
              options={['', ...projects].map((value) => ({ value, label: nameOf(value || null) }))}
              onChange={({ target }) => setProject(target.value)}
            />
          </Field>
        )}
      </div>
      <Loaded result={shown}>{(loaded) => <WhatIsSent plan={loaded} />}</Loaded>
    </Dialog>
  );
}
