'use client';

import { Search } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { cn } from './cn';
import { Input, type Option, Select } from './fields';
import { KeyHint } from './kbd';
import { useHotkeys } from './use-hotkeys';
import { useQuery } from './use-query';

const TYPING_PAUSE_MS = 200;

interface FilterProps {
  /** The query parameter that holds the choice. */
  param: string;
  label: string;
  /** The name of the choice that filters nothing: "All kinds". */
  all: string;
  options: Option[];
  className?: string;
}

export function Filter({ param, label, all, options, className }: FilterProps) {
  const query = useQuery();
  const value = query.params.get(param) ?? '';
  // A filter from an old link still applies, so it has to show.
  const stray = value && !options.some((option) => option.value === value) ? [{ value, label: value }] : [];
  return (
    <Select
      aria-label={label}
      value={value}
      onChange={(event) => query.set({ [param]: event.target.value })}
      options={[{ value: '', label: all }, ...options, ...stray]}
      className={cn('sm:max-w-44', !value && 'text-muted', className)}
    />
  );
}

/** Keeps its text in `?q=`. The `/` key reaches it, and Escape or Enter leaves it. */
export function SearchBox({ label, className }: { label: string; className?: string }) {
  const query = useQuery();
  const input = useRef<HTMLInputElement>(null);
  const inUrl = query.params.get('q') ?? '';
  const [text, setText] = useState(inUrl);
  useHotkeys({ '/': () => input.current?.select() });

  useEffect(() => {
    if (document.activeElement !== input.current) setText(inUrl);
  }, [inUrl]);

  const search = useEffectEvent((typed: string) => typed !== inUrl && query.set({ q: typed }));
  useEffect(() => {
    const timer = setTimeout(() => search(text), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  return (
    <div className={cn('relative flex min-w-0 items-center', className)}>
      <Search className="pointer-events-none absolute left-2.5 size-3.5 text-faint" />
      <Input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => ['Escape', 'Enter'].includes(event.key) && event.currentTarget.blur()}
        className="pl-7.5"
      />
      {!text && <KeyHint keys="/" className="pointer-events-none absolute right-2 text-muted" />}
    </div>
  );
}
