'use client';

import { Sparkles } from 'lucide-react';
import type { ProposalView } from '@/lib/views/inbox/view';
import { PROPOSAL_KEYS as KEYS } from '../inbox/keys';
import { Badge } from '../ui/badge';
import { Button, type ButtonProps } from '../ui/button';
import { formatNumber } from '../ui/format';
import { useRefine } from './context';

export function RefineButtons({ setAside }: { setAside: number }) {
  const { refiners, openRefine, openSetAside } = useRefine();
  return (
    <>
      {setAside > 0 && (
        <Button variant="ghost" size="sm" onClick={openSetAside}>
          {formatNumber(setAside)} set aside
        </Button>
      )}
      <Button size="sm" hotkey={KEYS.refine.keys} onClick={() => openRefine()}>
        <Sparkles />
        Refine with {refiners[0]?.name ?? 'any model'}
      </Button>
    </>
  );
}

export function WriteButton({ proposal, ...props }: ButtonProps & { proposal: ProposalView }) {
  const { openRefine } = useRefine();
  return (
    <Button hotkey={KEYS.write.keys} onClick={() => openRefine(proposal)} {...props}>
      {KEYS.write.label}
    </Button>
  );
}

export function RefinedMark({ className }: { className?: string }) {
  return (
    <Badge tone="accent" title="Your agent found or wrote this" className={className}>
      <Sparkles /> Refined
    </Badge>
  );
}
