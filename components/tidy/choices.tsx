import { type ReactNode, useId } from 'react';
import { Checkbox } from '../ui/checkbox';

export interface Option {
  id: string;
  name: ReactNode;
  reason: string;
  trailing?: ReactNode;
}

interface ChoicesProps {
  title: string;
  options: Option[];
  ticked: ReadonlySet<string>;
  onTick(ids: string[], isTicked: boolean): void;
  /** Each has to be read and ticked by itself. */
  oneByOne?: boolean;
}

/** A group of checkboxes, under one that ticks them all. */
export function Choices({ title, options, ticked, onTick, oneByOne }: ChoicesProps) {
  const prefix = useId();
  if (options.length === 0) return null;
  const ids = options.map(({ id }) => id);
  const count = ids.filter((id) => ticked.has(id)).length;
  return (
    <fieldset aria-label={title} className="min-w-0 divide-y rounded-lg border bg-surface">
      <div className="flex items-center gap-3 px-3 py-2">
        {!oneByOne && (
          <Checkbox
            aria-label={`All ${title.toLowerCase()}`}
            checked={count === ids.length || (count > 0 && 'indeterminate')}
            onCheckedChange={(checked) => onTick(ids, checked === true)}
          />
        )}
        <h4 className="font-semibold">{title}</h4>
        <span className="text-muted text-xs tabular-nums">
          {count} of {ids.length}
        </span>
      </div>
      {options.map(({ id, name, reason, trailing }) => (
        <div key={id} className="flex gap-3 px-3 py-2">
          <Checkbox
            id={prefix + id}
            className="mt-0.5"
            checked={ticked.has(id)}
            onCheckedChange={(checked) => onTick([id], checked === true)}
          />
          <label htmlFor={prefix + id} className="flex min-w-0 flex-1 flex-wrap items-center gap-x-6 gap-y-1">
            <span className="wrap-anywhere min-w-0 flex-1 basis-64">
              {name}
              <span className="block text-muted text-xs">{reason}</span>
            </span>
            {trailing}
          </label>
        </div>
      ))}
    </fieldset>
  );
}
