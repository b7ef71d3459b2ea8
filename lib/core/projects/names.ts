import { groupBy, unique } from '@/lib/base/collections';

const endOf = (folder: string, parts: number) => folder.split(/[\\/]/).filter(Boolean).slice(-parts).join('/');

/** For each project that shares its folder's name with another, the shortest end of its path that tells them apart. */
export function namesakeNames(projects: readonly string[]): Record<string, string> {
  const groups = [...groupBy(unique(projects), (project) => endOf(project, 1)).values()];
  const named = groups
    .filter((namesakes) => namesakes.length > 1)
    .flatMap((namesakes) =>
      namesakes.map((project) => {
        const ends = project.split(/[\\/]/).map((_, place) => endOf(project, place + 1));
        const isOwn = (end: string, place: number) =>
          namesakes.every((other) => other === project || endOf(other, place + 1) !== end);
        return [project, ends.find(isOwn) ?? project];
      }),
    );
  return Object.fromEntries(named);
}
