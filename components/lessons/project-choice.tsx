'use client';

import { Select } from '../ui/fields';
import { useProjectName } from '../ui/project-name';
import { useQuery } from '../ui/use-query';

export function ProjectChoice({ projects, project }: { projects: string[]; project: string }) {
  const query = useQuery();
  const projectName = useProjectName();
  return (
    <Select
      aria-label="Project"
      className="max-w-64"
      value={project}
      options={projects.map((value) => ({ value, label: projectName(value) }))}
      onChange={(event) => query.set({ project: event.target.value })}
    />
  );
}
