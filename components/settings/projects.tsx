'use client';

import { useState } from 'react';
import type { ProjectMark } from '@/lib/core/pantry/update-config';
import type { KnownProject } from '@/lib/history/sessions/projects';
import type { Result } from '@/lib/views/result';
import { Button } from '../ui/button';
import { Card } from '../ui/card';
import { formatCount } from '../ui/format';
import { Time } from '../ui/time';
import { type ForgetActions, ForgetDialog } from './forget-dialog';
import { SettingSwitch } from './setting-switch';

interface ProjectsProps {
  /** `inside` counts the projects under each. */
  projects: (KnownProject & { inside: number })[];
  actions: ForgetActions & { markProject(project: string, mark: ProjectMark, isOn: boolean): Promise<Result> };
}

const MARKS = [
  { mark: 'private', label: 'Private' },
  { mark: 'excluded', label: 'Exclude' },
] as const;

export function Projects({ projects, actions }: ProjectsProps) {
  const [toForget, setToForget] = useState<KnownProject | null>(null);
  if (projects.length === 0)
    return <Card className="text-muted">A project appears here once a session in it has been read.</Card>;
  return (
    <Card className="p-0">
      <ul aria-label="Projects" className="divide-y">
        {projects.map((project) => (
          <li key={project.path} className="flex flex-wrap items-center gap-x-5 gap-y-2 py-3 pr-2 pl-4">
            <div className="wrap-anywhere min-w-0 flex-1 basis-72">
              <p>
                <span className="mr-1 font-medium">{project.name}</span>{' '}
                <span className="text-muted text-xs">
                  {formatCount(project.sessions, 'session')}
                  {project.lastAt && (
                    <>
                      , last active <Time at={project.lastAt} as="relative" />
                    </>
                  )}
                </span>
              </p>
              <p className="mt-0.5 font-mono text-muted text-xs">{project.path}</p>
              {project.inside > 0 && (
                <p className="mt-0.5 text-muted text-xs">
                  These switches also cover {formatCount(project.inside, 'project')} under this folder.
                </p>
              )}
            </div>
            {MARKS.map(({ mark, label }) => (
              <span key={mark} className="flex items-center gap-2 text-muted text-xs">
                <SettingSwitch
                  label={`${label}: ${project.name}`}
                  isOn={project[mark]}
                  set={(isOn) => actions.markProject(project.path, mark, isOn)}
                />
                {label}
              </span>
            ))}
            <Button
              variant="ghost"
              size="sm"
              aria-label={`Forget ${project.name}`}
              onClick={() => setToForget(project)}
            >
              Forget…
            </Button>
          </li>
        ))}
      </ul>
      {toForget && <ForgetDialog project={toForget} actions={actions} onClose={() => setToForget(null)} />}
    </Card>
  );
}
