'use client';

import { FolderGit2 } from 'lucide-react';
import prettyBytes from 'pretty-bytes';
import type { BoardRow, TidyBoard } from '@/lib/tidy/board';
import type { Survey } from '@/lib/tidy/survey';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Card } from '../ui/card';
import { Code } from '../ui/code';
import { formatCount } from '../ui/format';
import { Section } from '../ui/page';
import { useProjectName } from '../ui/project-name';
import { EmptyState } from '../ui/states';
import { useAction } from '../ui/use-action';
import type { TidyActions } from './actions';
import { Run } from './run';
import { SizeBar } from './size-bar';
import { useBoard } from './use-board';

const bytesOf = ({ survey }: BoardRow) => (survey && 'bytes' in survey ? survey.bytes : 0);

function summaryOf(survey: Survey | null): string {
  if (survey === null) return 'Measuring…';
  if ('failure' in survey) return `Could not tell: ${survey.failure}`;
  const { worktree, branch, cache } = survey.counts;
  const parts = [
    worktree > 0 && formatCount(worktree, 'worktree'),
    branch > 0 && formatCount(branch, 'branch', 'branches'),
    cache > 0 && formatCount(cache, 'cache'),
  ];
  return parts.filter(Boolean).join(', ') || 'Nothing to remove here';
}

function totalOf(rows: BoardRow[]): string {
  const measured = rows.filter(({ survey }) => survey && 'bytes' in survey);
  if (measured.length === 0) return 'No project has been measured yet.';
  const total = prettyBytes(measured.reduce((sum, row) => sum + bytesOf(row), 0));
  const projects = formatCount(rows.length, 'project');
  return `${total} can be reclaimed in ${measured.length < rows.length ? `${measured.length} of ${projects}` : projects}.`;
}

function ProjectRow({ row, largest, actions }: { row: BoardRow; largest: number; actions: TidyActions }) {
  const { project, survey, run } = row;
  const action = useAction();
  const name = useProjectName()(project);
  return (
    <li>
      <div className="flex flex-wrap items-center gap-x-6 gap-y-2 px-4 py-3">
        <div className="wrap-anywhere min-w-0 flex-1 basis-64">
          <h3 className="font-medium">
            {name} <span className="ml-1 font-normal text-muted text-xs">{project}</span>
          </h3>
          <p className="text-muted text-xs">{summaryOf(survey)}</p>
        </div>
        {survey && 'bytes' in survey && (
          <SizeBar bytes={survey.bytes} largest={largest} className="w-52 max-sm:grow lg:w-72" />
        )}
        <Button aria-label={`Tidy ${name}`} onClick={() => action.run(() => actions.start(project))}>
          Tidy
        </Button>
      </div>
      {run && <Run project={project} run={run} actions={actions} />}
    </li>
  );
}

export function Projects({ rendered, actions }: { rendered: TidyBoard; actions: TidyActions }) {
  const { board, failure } = useBoard(rendered, actions.pollBoard);
  const { rows } = board;
  if (rows.length === 0) {
    return (
      <EmptyState icon={<FolderGit2 />} title="No repository is known yet">
        One appears here once a session has run in it. You can also run <Code>pantry-signals tidy</Code> in any
        repository.
      </EmptyState>
    );
  }
  const largest = Math.max(...rows.map(bytesOf));
  return (
    <Section title="Projects" description={totalOf(rows)}>
      {failure && (
        <Callout tone="bad" role="alert">
          {failure}
        </Callout>
      )}
      <Card className="p-0">
        <ul className="divide-y">
          {rows.map((row) => (
            <ProjectRow key={row.project} row={row} largest={largest} actions={actions} />
          ))}
        </ul>
      </Card>
    </Section>
  );
}
