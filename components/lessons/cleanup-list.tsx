'use client';

import { Lightbulb } from 'lucide-react';
import { useId, useState } from 'react';
import type { CleanupItem, CleanupResult } from '@/lib/lessons/cleanup/cleanup';
import type { Result } from '@/lib/views/result';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { Checkbox } from '../ui/checkbox';
import { CopyButton } from '../ui/copy-button';
import { formatCount } from '../ui/format';
import { Section } from '../ui/page';
import { toast } from '../ui/toast';
import { useAction } from '../ui/use-action';

interface RowProps {
  item: CleanupItem;
  isTicked: boolean;
  onTick(isTicked: boolean): void;
}

function Row({ item: { reason, action, prompt }, isTicked, onTick }: RowProps) {
  const box = useId();
  if (!action) {
    return (
      <div className="flex flex-wrap items-start gap-3 px-4 py-3">
        <Lightbulb className="mt-0.5 text-faint" />
        <p className="wrap-anywhere min-w-0 flex-1 basis-56">{reason}</p>
        {prompt && (
          <CopyButton size="sm" className="-my-1 ml-7" text={prompt}>
            Copy the prompt
          </CopyButton>
        )}
      </div>
    );
  }
  return (
    <div className="flex items-start gap-3 px-4 py-3">
      <Checkbox id={box} className="mt-0.5" checked={isTicked} onCheckedChange={(state) => onTick(state === true)} />
      <label htmlFor={box} className="wrap-anywhere min-w-0 flex-1">
        {reason} <span className="block text-muted text-xs">{action}</span>
      </label>
    </div>
  );
}

interface CleanupListProps {
  items: CleanupItem[];
  cleanUp(ids: string[]): Promise<Result<CleanupResult>>;
}

function report({ done, skipped }: CleanupResult): void {
  if (done.length > 0) toast.success(`Carried out ${formatCount(done.length, 'item')}.`);
  for (const { id, reason } of skipped) toast.error(`${id} was not done. ${reason}`);
}

export function CleanupList({ items, cleanUp }: CleanupListProps) {
  const { run, isPending } = useAction();
  const [choices, setChoices] = useState<Record<string, boolean>>({});
  const ticked = items.filter((item) => choices[item.id] ?? item.ticked).map(({ id }) => id);
  return (
    <Section
      id="cleanup"
      title="Clean-up"
      description="Nothing changes until you say so. An archived lesson can be restored."
      actions={
        items.some(({ action }) => action) && (
          <Button
            variant="primary"
            disabled={isPending || ticked.length === 0}
            onClick={() => run(() => cleanUp(ticked), report)}
          >
            Carry out {formatCount(ticked.length, 'item')}
          </Button>
        )
      }
    >
      <Card className="divide-y p-0">
        {items.map((item) => (
          <Row
            key={item.id}
            item={item}
            isTicked={choices[item.id] ?? item.ticked}
            onTick={(isTicked) => setChoices({ ...choices, [item.id]: isTicked })}
          />
        ))}
        {items.length === 0 && (
          <p className="px-4 py-8 text-center text-muted">
            Nothing is idle, duplicated, expired or too long, and no pointer is dead.
          </p>
        )}
      </Card>
    </Section>
  );
}
