import { useSearchParams } from 'next/navigation';

const FILTERS = ['kind', 'project', 'harness', 'q'];

/** Makes addresses that keep the inbox's filters, so that a review goes on within them on a proposal's own page. */
export function useFilteredHref() {
  const filters = [...useSearchParams()].filter(([name]) => FILTERS.includes(name));
  function hrefOf(path: string, more: string[][] = []): string {
    const query = new URLSearchParams([...more, ...filters]);
    return query.size > 0 ? `${path}?${query}` : path;
  }
  return {
    proposal: (id: string) => hrefOf(`/signals/${id}`),
    inbox: (tab: string) => hrefOf('/signals', tab === 'open' ? [] : [['tab', tab]]),
  };
}
