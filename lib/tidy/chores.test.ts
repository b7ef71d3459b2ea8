import { beforeEach, expect, test } from 'vitest';
import { Repository } from '@/e2e/support/repository';
import { tidyStepEdits } from './add-step';
import { choreChange } from './chores';
import { listCommands } from './commands';

let repo: Repository;

function changeFor(title: string, commands: string[] = []) {
  return choreChange(repo.sandbox.pantry, repo.cwd, { title, phrasings: [title], commands });
}

beforeEach(() => {
  repo = new Repository();
});

test.each([
  'run the tests',
  'commit and push',
  'cut a release',
  'clean up this code',
  'tidy up the README',
  'remove the unused imports',
  'remove the dead branches in this function',
  'remove the debug logs',
  'rebuild the search index for the posts',
  'review the changes in this branch',
  'create a worktree for this',
  'never delete branches',
  'remove docker from the setup guide',
  'add a command to clear the caches',
  'remove the cache invalidation logic',
  'clean up the logs output format',
  'clean up the repo README',
  'clear the redis cache and restart',
])('"%s" is no chore', (title) => {
  expect(changeFor(title)).toBeNull();
});

test.each([
  ['Clean up the merged worktrees', 'merged worktrees'],
  ['delete local branches that are already merged', 'merged branches'],
  ['clean up old worktrees and merged branches', 'merged worktrees, merged branches'],
  ['rm -rf node_modules and .next to free up disk space', 'caches'],
  ['delete the target directory', 'caches'],
  ['tidy up the repo', 'merged worktrees, merged branches, caches'],
  ['check that main is clean and up to date', 'the check of the default branch'],
])('"%s" is covered already', (title, coveredBy) => {
  const change = changeFor(title, ['git branch -D x']);
  expect(change).toMatchObject({ coveredBy, commands: [] });
  expect(change && tidyStepEdits(repo.sandbox.pantry, { project: repo.cwd, change })).toEqual([]);
});

test.each([
  'empty the tmp directory',
  'clean up the log directories',
  'clear out the old coverage reports',
  'delete the old test databases',
  'prune the docker build cache',
])('"%s" is a chore that needs a step', (title) => {
  expect(changeFor(title, ['make sweep'])).toEqual({ type: 'tidy-step', name: title, commands: ['make sweep'] });
});

test.each(['rm -rf *', 'rm -f ./*.log', 'sudo rm -r .', 'rm -rf ../old', 'rm -rf "$TMP"/*', 'gzip <path> notes.md'])(
  'a chore that was done with `%s` becomes a step with no commands',
  (command) => {
    expect(changeFor('delete the temp files', ['make stop', command])?.commands).toEqual([]);
  },
);

test('a deletion that names its folder becomes a command of the step', () => {
  const commands = ['rm -rf tmp/* ./.scratch', 'docker rm $(docker ps -aq)'];
  expect(changeFor('delete the temp files', commands)?.commands).toEqual(commands);
});

test.each(['project', 'user'])('a new chore becomes a step of %s scope, unapproved, and is then covered', (scope) => {
  repo.write({ '.pantry-signals.json': '{\n  // Ours.\n  "Tidy": { "protected": ["x"] },\n}\n' });
  const change = changeFor('Prune the old docker images', [
    'docker images',
    'git branch -D x',
    'docker image prune -f',
  ]);
  if (!change) throw new Error('It is a chore.');
  const proposal = { project: scope === 'user' ? null : repo.cwd, change };
  for (const { file, after } of tidyStepEdits(repo.sandbox.pantry, proposal)) repo.sandbox.write(file, after ?? '');

  expect(listCommands(repo.sandbox.pantry, repo.cwd)).toMatchObject([
    { command: 'docker image prune -f', approved: false },
  ]);
  expect(repo.read('.pantry-signals.json')).toContain('// Ours.');
  expect(tidyStepEdits(repo.sandbox.pantry, proposal)).toEqual([]);
  expect(changeFor('please prune old docker images again')?.coveredBy).toBe('Prune the old docker images');
});

test("the owner's edit of the proposed commands is what gets added", () => {
  const change = { type: 'tidy-step', name: 'Prune', commands: ['docker system prune -af'] } as const;
  const [edit] = tidyStepEdits(repo.sandbox.pantry, {
    project: repo.cwd,
    change,
    draft: '```sh\ndocker image prune\n```\n',
  });
  expect(JSON.parse(edit?.after ?? '').tidy.steps).toEqual([{ name: 'Prune', commands: ['docker image prune'] }]);
});
