/** What goes without saying around a common job: the steps before and after the one that the owner names. */
export const PROCEDURES: Record<string, { before?: string[]; after?: string[] }> = {
  'address-review': {
    before: ['Fetch the unresolved comments on the pull request'],
    after: ['List what you changed, and each comment that you left with the reason'],
  },
  'reply-to-review': { before: ['Fetch the comments on the pull request that have no reply'] },
  'describe-pr': { before: ['Read the commits and the diff of the branch'] },
  'open-pr': {
    before: ['Check that the work is committed and the branch is pushed'],
    after: ['Give the link to the pull request'],
  },
  'merge-pr': { before: ['Check that CI passes and no review asks for changes'] },
  'update-branch': {
    before: ['Check that no work is uncommitted, and fetch'],
    after: ['Say which conflicts there were and how you resolved them'],
  },
  'review-changes': {
    before: ['Read the whole diff against the base branch'],
    after: ['List the findings, most serious first, each with its file and line'],
  },
  'fix-ci': {
    before: ['Read the log of the job that failed'],
    after: ['Run the step that failed locally, and say what it showed'],
  },
  'fix-lint': { after: ['Run the linter again, and say what it showed'] },
  'fix-types': { after: ['Run the type checker again, and say what it showed'] },
  'fix-tests': { after: ['Run the tests again, and say what they showed'] },
  'fix-build': { after: ['Run the build again, and say what it showed'] },
  'add-tests': {
    before: ['Read the neighbouring tests for their style'],
    after: ['Run the new tests, and check that they fail without the change'],
  },
  'run-tests': { after: ['Say how many passed, and name each that failed'] },
  changelog: { before: ['List the changes since the last entry'] },
  release: {
    before: ['List the changes since the last release, and check that the tests pass'],
    after: ['Say which version was released'],
  },
  'update-dependencies': {
    before: ['List the outdated dependencies'],
    after: ['Run the tests, and name each change of a major version'],
  },
  'update-docs': { before: ['Find the pages that describe what changed'] },
  'file-issue': { before: ['Check that no open issue covers it'], after: ['Give the link to the issue'] },
  'start-issue': { before: ['Read the issue and its comments'] },
  'start-server': { after: ['Check that it answers, and give its address'] },
  'read-logs': { after: ['Quote each error with its time, or say that there is none'] },
};
