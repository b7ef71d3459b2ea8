import { useState } from 'react';
import type { ProposalView } from '@/lib/views/inbox/view';

type Field = 'title' | 'draft';

/** What the owner typed for a proposal. The tab keeps it, so no key, failure, verdict or reload loses it. */
export function useTypedEdits(proposal: ProposalView) {
  const keyOf = (field: Field) => `typed-${field}:${proposal.id}`;
  const kept = (field: Field) => sessionStorage.getItem(keyOf(field)) ?? proposal[field];
  const [typed, setTyped] = useState(() => ({ title: kept('title'), draft: kept('draft') }));

  function type(field: Field, text: string): void {
    setTyped((before) => ({ ...before, [field]: text }));
    if (text === proposal[field]) sessionStorage.removeItem(keyOf(field));
    else sessionStorage.setItem(keyOf(field), text);
  }

  const fields = ['title', 'draft'] as const;
  return {
    ...typed,
    type,
    hasEdits: fields.some((field) => typed[field].trim() !== proposal[field].trim()),
    discard() {
      for (const field of fields) type(field, proposal[field]);
    },
  };
}
