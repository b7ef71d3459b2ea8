'use client';

import { Select } from '../ui/fields';
import { projectName } from '../ui/format';
import { useQuery } from '../ui/use-query';

export function ProjectChoice({ projects, project }: { projects: string[]; project: string }) {
  const query = useQuery();
  const names = projects.map(projectName);
  const isShared = (name: string) => names.indexOf(name) !== names.lastIndexOf(name);
  return (
    <Select
      aria-label="Project"
      className="max-w-64"
      value={project}
      options={projects.map((value) => ({ value, label: isShared(projectName(value)) ? value : projectName(value) }))}
      onChange={(event) => query.set({ project: event.target.value })}
    />
  );
}
