'use client';

import { useRouter } from 'next/navigation';
import { Fragment, useState } from 'react';
import type { RunRequest } from '@/lib/runs/work/plan';
import type { RunOffer } from '@/lib/views/runs';
import { Button, type ButtonProps } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, Select, Textarea } from '../ui/fields';
import { useAction } from '../ui/use-action';
import type { StartActions } from './actions';

interface Subject {
  /** Of a proposal, or of an item in `project`. */
  id: string;
  project?: string;
  harness?: string;
  actions: StartActions;
}

/** Text that was not edited keeps its entries, since a check may have several lines. */
const linesOf = (text: string, first: string[]) => (text === first.join('\n') ? first : text.split('\n'));

function StartDialog({ id, actions, first, onClose }: Subject & { first: RunOffer; onClose(): void }) {
  const router = useRouter();
  const { run, isPending } = useAction();
  const [offer, setOffer] = useState(first);
  const [checks, setChecks] = useState(first.checks.join('\n'));
  const [scope, setScope] = useState(first.scope.join('\n'));
  const { project, harness } = offer;
  const request: RunRequest = {
    id,
    harness,
    checks: linesOf(checks, first.checks),
    scope: linesOf(scope, first.scope),
  };
  const terms = offer.terms.filter(({ name }) => name !== 'Checks' && name !== 'Scope');

  async function start() {
    const now = await actions.preview(request, project);
    if (!now.ok) return now;
    setOffer(now.value);
    const isAsShown = terms.every((term) => now.value.terms.some(({ text }) => text === term.text));
    if (isAsShown) return actions.start(request, project, now.value.token);
    return { ok: false, message: 'The terms have changed. Look at them again.' } as const;
  }

  return (
    <Dialog
      open
      hasEdits
      onClose={onClose}
      title="Do it for me"
      description={offer.title}
      footer={
        <>
          <Select
            aria-label="Harness"
            className="mr-auto"
            value={harness}
            options={offer.harnesses}
            onChange={({ target }) => run(() => actions.preview({ id, harness: target.value }, project), setOffer)}
          />
          <Button
            variant="primary"
            disabled={isPending || checks.trim() === ''}
            onClick={() => run(start, (started) => router.push(`/runs/${started}`))}
          >
            Start the run
          </Button>
        </>
      }
    >
      <Field label="Checks, one a line. They run as you, in a fresh checkout, so install first">
        <Textarea
          rows={Math.max(2, checks.split('\n').length)}
          className="shrink-0 font-mono text-xs"
          placeholder="At least one, such as: npm ci && npm test"
          value={checks}
          onChange={({ target }) => setChecks(target.value)}
        />
      </Field>
      <Field label="Scope: the paths that may change, one a line">
        <Textarea
          rows={2}
          className="font-mono text-xs"
          placeholder="Any file"
          value={scope}
          onChange={({ target }) => setScope(target.value)}
        />
      </Field>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
        {terms.map(({ name, text }) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere">{text}</dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}

/** Shows what a run would do, and starts it on a yes. */
export function StartButton({ id, project, harness, actions, ...button }: Subject & ButtonProps) {
  const { run, isPending } = useAction();
  const [offer, setOffer] = useState<RunOffer | null>(null);
  const open = () => isPending || run(() => actions.preview({ id, harness }, project), setOffer);
  return (
    <>
      <Button {...button} onClick={open} />
      {offer && <StartDialog id={id} actions={actions} first={offer} onClose={() => setOffer(null)} />}
    </>
  );
}
