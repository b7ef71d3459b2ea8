import { usePathname, useRouter, useSearchParams } from 'next/navigation';

export type QueryChanges = Record<string, string | null>;

/** The page's query string. A change returns to the first page, unless it names a page itself. */
export function useQuery() {
  const router = useRouter();
  const pathname = usePathname();
  const params = useSearchParams();

  function hrefWith(changes: QueryChanges): string {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries({ page: null, ...changes })) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    return next.size > 0 ? `${pathname}?${next}` : pathname;
  }

  return { params, hrefWith, set: (changes: QueryChanges) => router.replace(hrefWith(changes), { scroll: false }) };
}
