'use client';

import { Switch as Primitive } from 'radix-ui';
import type { ComponentProps } from 'react';

export function Switch(props: Omit<ComponentProps<typeof Primitive.Root>, 'className'>) {
  return (
    <Primitive.Root
      className="inline-flex h-4.5 w-8 shrink-0 items-center rounded-full bg-line-strong p-0.5 align-middle transition-colors disabled:opacity-50 data-[state=checked]:bg-solid"
      {...props}
    >
      <Primitive.Thumb className="size-3.5 rounded-full bg-on-solid shadow-control transition-transform data-[state=checked]:translate-x-3.5" />
    </Primitive.Root>
  );
}
