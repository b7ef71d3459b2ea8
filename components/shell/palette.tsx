'use client';

import { useCommandState } from 'cmdk';
import { Search } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';
import type { ProposalTitle } from '@/lib/views/inbox/titles';
import type { Result } from '@/lib/views/result';
import { TitleItems } from '../inbox/title-items';
import { Dialog } from '../ui/dialog';
import { KeyHint } from '../ui/kbd';
import { Picker, PickerGroup, PickerItem } from '../ui/picker';
import { useLoaded } from '../ui/use-loaded';
import { PAGES } from './pages';

export type LoadTitles = () => Promise<Result<ProposalTitle[]>>;
type Go = (href: string) => void;

function SearchPrompts({ go }: { go: Go }) {
  const search = useCommandState((state) => state.search).trim();
  if (!search) return null;
  return (
    <PickerGroup heading="Search">
      <PickerItem
        key={search}
        value="search"
        keywords={[search]}
        onSelect={() => go(`/ledger?${new URLSearchParams({ q: search })}`)}
      >
        <Search />
        <span className="truncate">Search your prompts for “{search}”</span>
      </PickerItem>
    </PickerGroup>
  );
}

function Destinations({ loadTitles, go }: { loadTitles: LoadTitles; go: Go }) {
  const titles = useLoaded(loadTitles);
  return (
    <Picker label="Jump to a page or proposal" empty="Nothing matches.">
      <PickerGroup heading="Pages">
        {PAGES.map(({ href, label, keys, Icon }) => (
          <PickerItem key={href} value={href} keywords={[label, href]} onSelect={() => go(href)}>
            <Icon />
            {label}
            <KeyHint keys={keys} className="ml-auto text-muted" />
          </PickerItem>
        ))}
      </PickerGroup>
      {titles?.ok && titles.value.length > 0 && (
        <PickerGroup heading="Proposals">
          <TitleItems titles={titles.value} onSelect={({ id }) => go(`/signals/${id}`)} />
        </PickerGroup>
      )}
      {titles && <SearchPrompts go={go} />}
    </Picker>
  );
}

export function Palette({ loadTitles }: { loadTitles: LoadTitles }) {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);

  useEffect(() => {
    function toggle(event: KeyboardEvent) {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'k') return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    document.addEventListener('keydown', toggle);
    return () => document.removeEventListener('keydown', toggle);
  }, []);

  function go(href: string) {
    setOpen(false);
    router.push(href);
  }

  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
        className="flex h-8 shrink-0 items-center gap-2.5 rounded-md px-2 text-muted hover:text-ink md:my-1 md:border md:bg-surface md:shadow-control"
      >
        <Search className="size-3.5" />
        <span className="max-md:sr-only">Jump to…</span>
        <KeyHint keys="Ctrl+K" className="ml-auto" />
      </button>
      <Dialog bare open={isOpen} onClose={() => setOpen(false)} title="Jump to" description="Type, then press Enter.">
        <Destinations loadTitles={loadTitles} go={go} />
      </Dialog>
    </>
  );
}
