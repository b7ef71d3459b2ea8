'use client';

import { Play } from 'lucide-react';
import type { Result } from '@/lib/views/result';
import { Button } from '../ui/button';
import { useAction } from '../ui/use-action';

async function startDemo(): Promise<Result<string>> {
  return (await fetch('/demo', { method: 'POST' })).json();
}

export function DemoButton() {
  const { run, isPending } = useAction();
  return (
    <Button
      variant="primary"
      disabled={isPending}
      onClick={() => run(startDemo, (address) => window.location.assign(address))}
    >
      <Play />
      {isPending ? 'Starting the demo…' : 'Try the demo'}
    </Button>
  );
}
