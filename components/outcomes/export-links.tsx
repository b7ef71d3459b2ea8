'use client';

import { Download } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import { buttonStyles } from '../ui/button-styles';

/** Downloads every line that the page's filters let through. */
export function ExportLinks() {
  const filters = Object.fromEntries(useSearchParams());
  return ['csv', 'json'].map((format) => (
    <a
      key={format}
      download
      href={`/outcomes/export?${new URLSearchParams({ ...filters, format })}`}
      className={buttonStyles()}
    >
      <Download />
      Export {format.toUpperCase()}
    </a>
  ));
}
