import { sessionReader } from '@/harvest/run/read-sessions';
import { finishTidy } from '@/lib/tidy/finish';
import { prepareTidy, type TidyOptions } from '@/lib/tidy/prepare';
import type { TidyReport } from '@/lib/tidy/report';
import type { Repository } from './repository';

type Options = Partial<TidyOptions> & { from?: string };

function prepare(repo: Repository, { from = repo.cwd, ...options }: Options) {
  const { pantry } = repo.sandbox;
  return prepareTidy(pantry, from, { readSessions: sessionReader(pantry), ...options });
}

export async function list(repo: Repository, options: Options = {}): Promise<TidyReport> {
  return (await prepare(repo, { listOnly: true, ...options })).report;
}

/** Approves every item that is listed, ticked or not. `meanwhile` happens while the owner looks at the list. */
export async function tidyAll(repo: Repository, meanwhile: () => unknown = () => {}, options: Options = {}) {
  const prepared = await prepare(repo, options);
  await meanwhile();
  return finishTidy(prepared, { ids: prepared.report.items.map(({ id }) => id) });
}

export function namesOf(entries: readonly { name: string }[]): string[] {
  return entries.map(({ name }) => name);
}

export function whyKept({ kept }: TidyReport, name: string): string | undefined {
  return kept.find((entry) => entry.name === name)?.reason;
}

export function whyRefused({ results }: TidyReport, name: string): string | undefined {
  return results.find((result) => result.name === name && result.outcome === 'refused')?.reason;
}
