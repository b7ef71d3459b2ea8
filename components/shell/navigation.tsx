'use client';

import { LoaderCircle } from 'lucide-react';
import { useLinkStatus } from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import { useEffect, useRef } from 'react';
import { cn } from '../ui/cn';
import { KeyHint } from '../ui/kbd';
import { Link } from '../ui/link';
import { useHotkeys } from '../ui/use-hotkeys';
import { PAGES, PROJECT_PAGES, REVIEW_PAGES, SETTINGS_PAGE } from './pages';

type PageEntry = (typeof PAGES)[number];

function PageIcon({ Icon }: Pick<PageEntry, 'Icon'>) {
  return useLinkStatus().pending ? <LoaderCircle className="motion-safe:animate-spin" /> : <Icon />;
}

function PageLink({ href, label, keys, Icon }: PageEntry) {
  const isCurrent = usePathname().startsWith(href);
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    // On a phone the links are one row that scrolls. `scrollIntoView` would also move where Tab starts.
    const row = link.current?.parentElement;
    if (isCurrent && link.current && row) row.scrollLeft = link.current.offsetLeft - row.clientWidth / 3;
  }, [isCurrent]);

  return (
    <Link
      ref={link}
      href={href}
      aria-current={isCurrent ? 'page' : undefined}
      className={cn(
        'group flex h-8 shrink-0 items-center gap-2 rounded-md px-2 font-medium -outline-offset-2 md:gap-2.5',
        isCurrent ? 'bg-hover' : 'text-muted hover:text-ink',
      )}
    >
      <PageIcon Icon={Icon} />
      {label}
      <KeyHint keys={keys} className="invisible ml-auto text-muted group-hover:visible" />
    </Link>
  );
}

export function Navigation() {
  const router = useRouter();
  useHotkeys(Object.fromEntries(PAGES.map(({ keys, href }) => [keys, () => router.push(href)])));
  return (
    <nav aria-label="Main" className="flex gap-0.5 max-md:order-1 max-md:w-full max-md:overflow-x-auto md:flex-col">
      {REVIEW_PAGES.map((page) => (
        <PageLink key={page.href} {...page} />
      ))}
      <p className="mt-5 mb-1 px-2 text-muted text-xs max-md:hidden">In your projects</p>
      {PROJECT_PAGES.map((page) => (
        <PageLink key={page.href} {...page} />
      ))}
      <span className="h-4" />
      <PageLink {...SETTINGS_PAGE} />
    </nav>
  );
}
