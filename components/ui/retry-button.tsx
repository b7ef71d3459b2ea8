'use client';

import { Button } from './button';

export function RetryButton() {
  return <Button onClick={() => window.location.reload()}>Try again</Button>;
}
