'use client';

import { type ComponentProps, useEffect, useState } from 'react';

/** A page's one `h1`. It gains `data-ready` once the page takes keys, which browser tests wait for. */
export function PageTitle(props: ComponentProps<'h1'>) {
  const [isReady, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  return <h1 data-ready={isReady || undefined} {...props} />;
}
