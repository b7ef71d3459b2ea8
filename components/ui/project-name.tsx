'use client';

import { createContext, type ReactNode, use } from 'react';

const Namesakes = createContext<Record<string, string>>({});

/** Gives every page the longer names of the projects that share a folder's name. */
export function NamesakesProvider({ names, children }: { names: Record<string, string>; children: ReactNode }) {
  return <Namesakes value={names}>{children}</Namesakes>;
}

/** Names a project by its folder, and by as much of the path above as tells it from a namesake. */
export function useProjectName(): (project: string | null) => string {
  const names = use(Namesakes);
  return (project) =>
    project === null ? 'All projects' : (names[project] ?? project.split(/[\\/]/).findLast(Boolean) ?? project);
}

export function ProjectName({ project }: { project: string | null }) {
  return useProjectName()(project);
}
