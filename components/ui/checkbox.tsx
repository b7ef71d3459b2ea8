'use client';

import { Check, Minus } from 'lucide-react';
import { Checkbox as Primitive } from 'radix-ui';
import type { ComponentProps } from 'react';
import { cn } from './cn';

export function Checkbox({ className, ...props }: ComponentProps<typeof Primitive.Root>) {
  return (
    <Primitive.Root
      className={cn(
        'inline-flex size-4 shrink-0 items-center justify-center rounded border text-on-solid disabled:opacity-50',
        'border-transparent bg-solid data-[state=unchecked]:border-faint data-[state=unchecked]:bg-raised',
        className,
      )}
      {...props}
    >
      <Primitive.Indicator className="*:size-3 *:stroke-3">
        {props.checked === 'indeterminate' ? <Minus /> : <Check />}
      </Primitive.Indicator>
    </Primitive.Root>
  );
}
