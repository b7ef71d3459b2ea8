import type { Facets } from '@/lib/views/facets';
import { Filter } from './filters';

/** The filters by kind, project and harness. */
export function FacetFilters({ facets, className }: { facets: Partial<Facets>; className?: string }) {
  const { kinds, projects, harnesses } = facets;
  return (
    <>
      {kinds && <Filter param="kind" label="Kind" all="Any kind" options={kinds} className={className} />}
      {projects && (
        <Filter param="project" label="Project" all="Any project" options={projects} className={className} />
      )}
      {harnesses && (
        <Filter param="harness" label="Harness" all="Any harness" options={harnesses} className={className} />
      )}
    </>
  );
}
