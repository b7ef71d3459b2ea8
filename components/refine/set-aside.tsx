'use client';

import { useState } from 'react';
import type { SetAside } from '@/lib/signals/refined/set-aside';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { formatCount } from '../ui/format';
import { LinkButton } from '../ui/link';
import { Loaded } from '../ui/loaded';
import { Page, PageHeader } from '../ui/page';
import { ProjectName } from '../ui/project-name';
import { useAction } from '../ui/use-action';
import { useLoaded } from '../ui/use-loaded';
import { useRefine } from './context';

const NO_VERDICT = 'That is no verdict, and no score counts it. What you bring back is never set aside again.';

function Row({ aside: { id, kind, title, project, sessions, why, evidence } }: { aside: SetAside }) {
  const { actions } = useRefine();
  const { run, isPending } = useAction();
  const [isBack, setBack] = useState(false);
  return (
    <li className="flex flex-col gap-1.5 px-3.5 py-3">
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h3 dir="auto" className="wrap-anywhere font-medium">
            {title}
          </h3>
          <p className="text-muted text-xs">
            {kind} · <ProjectName project={project} /> · {formatCount(sessions, 'session')}
          </p>
        </div>
        <Button
          size="sm"
          aria-disabled={isBack || isPending}
          onClick={() =>
            isBack ||
            isPending ||
            run(
              () => actions.bringBack(id),
              () => setBack(true),
            )
          }
        >
          {isBack ? 'Back in the inbox' : 'Bring back'}
        </Button>
      </div>
      <p dir="auto" className="wrap-anywhere">
        {why}
      </p>
      {evidence
        .filter(({ quote }) => quote)
        .map(({ signal, quote }) => (
          <blockquote key={signal} dir="auto" className="wrap-anywhere border-l-2 pl-2.5 text-muted text-xs">
            {quote}
          </blockquote>
        ))}
    </li>
  );
}

export function SetAsideDialog({ onClose }: { onClose(): void }) {
  const result = useLoaded(useRefine().actions.setAside);
  return (
    <Dialog open wide onClose={onClose} title="Set aside by your agent" description={NO_VERDICT}>
      <Loaded result={result}>
        {(list) =>
          list.length === 0 ? (
            <p>Nothing is set aside.</p>
          ) : (
            <ul className="divide-y rounded-lg border">
              {list.map((aside) => (
                <Row key={aside.id} aside={aside} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Dialog>
  );
}

/** In place of a proposal's own page, while it is set aside. */
export function SetAsidePage({ id, title, why }: Pick<SetAside, 'id' | 'title' | 'why'>) {
  const { actions } = useRefine();
  return (
    <Page>
      <PageHeader title={title} description={`Your agent set this aside. ${NO_VERDICT}`} />
      <p dir="auto" className="wrap-anywhere">
        {why}
      </p>
      <div className="flex gap-2">
        <ActionButton action={() => actions.bringBack(id)}>Bring back</ActionButton>
        <LinkButton href="/signals" variant="ghost">
          Inbox
        </LinkButton>
      </div>
    </Page>
  );
}
