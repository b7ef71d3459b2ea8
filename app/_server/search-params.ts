export interface SearchProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** The query string with one value for each name, and no empty ones. */
export async function queryOf({ searchParams }: SearchProps): Promise<Record<string, string | undefined>> {
  const entries = Object.entries(await searchParams);
  return Object.fromEntries(entries.map(([name, value]) => [name, [value].flat()[0] || undefined]));
}

/** Pages count from 1. Anything that is no page number means the first. */
export function pageNumber(text: string | undefined): number {
  const page = Number(text);
  return Number.isSafeInteger(page) && page > 0 ? page : 1;
}
