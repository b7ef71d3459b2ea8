import path from 'node:path';
import { compareText, groupBy, unique } from '@/lib/base/collections';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { portablePath } from '@/lib/signals/proposals/targets';

/** The filters that every list shares. */
export interface FacetFilter {
  kind?: string;
  project?: string;
  harness?: string;
  /** Words that must all occur, in any letter case. */
  q?: string;
}

interface Faceted {
  kind: string;
  projects: readonly string[];
  harnesses: readonly string[];
}

export type Facets = Record<'kinds' | 'projects' | 'harnesses', { value: string; label: string }[]>;

/** A harness whose adapter was removed goes by its id. */
export function harnessName({ harnesses }: Pantry, id: string): string {
  return harnesses.find((harness) => harness.id === id)?.name ?? id;
}

/** The choices for the filters: only values that some row has. */
export function facetsOf(pantry: Pantry, rows: readonly Faceted[]): Facets {
  const byName = groupBy(unique(rows.flatMap(({ projects }) => projects)), (project) => path.basename(project));
  const projects = [...byName].flatMap(([name, namesakes]) =>
    namesakes.map((value) => ({ value, label: namesakes.length > 1 ? portablePath(pantry, null, value) : name })),
  );
  const harnesses = unique(rows.flatMap((row) => row.harnesses)).sort();
  return {
    kinds: pantry.kinds
      .filter(({ id }) => rows.some(({ kind }) => kind === id))
      .map(({ id }) => ({ value: id, label: id })),
    projects: projects.sort((a, b) => compareText(a.label, b.label)),
    harnesses: harnesses.map((value) => ({ value, label: harnessName(pantry, value) })),
  };
}

export function matchesFacets(
  row: Faceted,
  { kind, project, harness, q }: FacetFilter,
  texts: () => string[],
): boolean {
  if (kind && row.kind !== kind) return false;
  if (project && !row.projects.includes(project)) return false;
  if (harness && !row.harnesses.includes(harness)) return false;
  if (!q) return true;
  const text = texts().join('\n').toLowerCase();
  const words = q.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}
