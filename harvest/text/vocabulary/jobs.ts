/**
 * Something that developers commonly ask for in words that share nothing: "rebase on main", "we have conflicts".
 * Forms are written in concepts, so they hold in every language:
 *
 * - `create: pr` is a verb, the head of its object, then any other things that the clause must name;
 * - `push:` takes any object and `push: .` none; `fail ci`, with no colon, takes any verb or none;
 * - `a|b` is a choice and `-a` must be absent; a leading `!` matches only what is forbidden, and `?` only a question;
 * - `>a` is a destination: "into main", but not "from main".
 */
export interface CommonRequest {
  id: string;
  /** An imperative that quotes nobody. It matches one of the forms, so a ledger line finds its way back. */
  gist: string;
  forms: string[];
  /** How many other words the clause may hold. */
  slack?: number;
  /** Too little typing to be worth a skill, unless the owner usually says more. */
  minor?: boolean;
  /** Other jobs that make this one when a prompt asks for them all. */
  steps?: string[];
  /** Narrower jobs that this one may be short for. */
  variants?: string[];
  /** The rule to propose when the owner reports this or insists on it, instead of asking for it. */
  rule?: string;
  /** Fixed for a job that is an instruction however it is put. */
  kind?: 'loop' | 'voice' | 'craft';
  counterexample?: string;
}

const LOOK = 'check|review|fix|show|run';

/** The first match wins, so the narrower job comes first. */
export const JOBS: CommonRequest[] = [
  {
    id: 'reply-to-review',
    gist: 'Reply to each review comment',
    forms: ['reply: comment|feedback|review'],
  },
  {
    id: 'address-review',
    gist: 'Address the review comments on the pull request',
    forms: [
      `${LOOK}|implement: comment|feedback pr|review`,
      `${LOOK}: pr|review comment|feedback`,
      'fix|implement|update|check|see: review',
      'fix: feedback|comment -code -file',
      'comment|feedback pr|review -create -remove -send -update',
    ],
    slack: 2,
  },
  {
    id: 'describe-pr',
    gist: 'Update the pull request description',
    forms: ['update|create|fix: description|summary|title pr', 'pr description|title update|stale'],
  },
  {
    id: 'open-pr',
    gist: 'Open a pull request',
    forms: ['create|send|push|make|run|start: pr', 'pr: .', 'put|send: review'],
  },
  {
    id: 'merge-pr',
    gist: 'Merge the pull request',
    forms: ['merge: .|pr|ticket', 'merge >main -pull -rebase'],
    slack: 2,
  },
  { id: 'back-to-main', gist: 'Switch to main', forms: ['switch: main'], slack: 1 },
  { id: 'squash', gist: 'Squash the commits', forms: ['squash: .|commit|change|branch', 'use|run: squash'], slack: 2 },
  {
    id: 'update-branch',
    gist: 'Update the branch from main and resolve the conflicts',
    forms: [
      'rebase:',
      'fix|check: conflict',
      'merge|pull|sync|update: main',
      'update|sync|merge|pull: .|branch|change|code|latest main',
      'pull: .|latest|change|code|remote',
      'uptodate main',
      'conflict -create -explain -error',
    ],
    slack: 2,
  },
  {
    id: 'clean-branches',
    gist: 'Clean up merged branches and worktrees',
    forms: ['remove|clean: branch|worktree'],
    slack: 2,
  },
  {
    id: 'new-branch',
    gist: 'Create a new branch',
    forms: [
      'create|start: branch|worktree',
      'branch: main',
      'use: branch new|separate|code',
      'switch|put|move|run|implement: branch|worktree separate',
      'switch|put|move|run|implement|commit: branch|worktree|. branch|worktree new',
    ],
  },
  { id: 'commit-push', gist: 'Commit and push', forms: ['commit: push', 'push: commit'], steps: ['commit', 'push'] },
  {
    id: 'commit',
    gist: 'Commit the changes',
    forms: ['commit:', 'create|run|make: commit', 'create: message commit'],
    slack: 1,
    minor: true,
  },
  {
    id: 'push',
    gist: 'Push the branch',
    forms: ['push: .|branch|change|code|commit|remote|main|work|file|thing', 'run: push', 'forcepush:', 'ship: remote'],
    slack: 1,
    minor: true,
  },
  {
    id: 'review-changes',
    gist: 'Review the changes',
    forms: ['review: .|change|code|branch|pr|commit|work', 'run|create: review'],
  },
  {
    id: 'fix-ci',
    gist: 'Find out why CI fails and fix it',
    forms: [
      'fix: ci',
      'fix|check: error|issue ci',
      'fail|error ci -lint',
      'fail pr -test -lint',
      'fail check pr',
      'fix|check: check fail',
      'make: pass ci',
    ],
    slack: 2,
  },
  {
    id: 'watch-ci',
    gist: 'Watch CI until it passes',
    forms: [
      'watch|check|ensure: ci',
      'watch: check|pr',
      'check: status pr|ci',
      '?ci pass -merge',
      'check|ensure|watch|see ci pass',
    ],
    slack: 1,
  },
  {
    id: 'fix-lint',
    gist: 'Fix the lint errors',
    forms: ['fix: lint', 'lint fail|error|issue -run'],
    slack: 2,
    rule: 'Run the linter before you finish. Fix what it reports.',
  },
  {
    id: 'fix-types',
    gist: 'Fix the type errors',
    forms: ['fix: typecheck', 'typecheck fail|error'],
    slack: 2,
    rule: 'Run the type checker before you finish. Fix what it reports.',
  },
  {
    id: 'prune-tests',
    gist: 'Remove redundant and useless tests',
    forms: ['test duplicate|useless', 'review: test'],
    rule: 'Write only tests that earn their place. None may repeat another, test a library or be unable to fail.',
  },
  {
    id: 'fix-tests',
    gist: 'Fix the failing tests',
    forms: ['fix: test', 'test fail|error -create -run -tdd'],
    slack: 2,
    rule: 'Run the whole test suite before you finish. Fix what fails.',
  },
  {
    id: 'fix-build',
    gist: 'Fix the failing build',
    forms: ['fix: build', 'build fail|error -run'],
    slack: 1,
    rule: 'Run the build before you finish. Fix what fails.',
  },
  { id: 'test-first', gist: 'Work test first', forms: ['tdd', 'reproduce test'], kind: 'loop' },
  {
    id: 'add-tests',
    gist: 'Add tests for the change',
    forms: ['create|implement: test|coverage', 'update|set: coverage', 'cover test', '?coverage', '?test create|new'],
    slack: 4,
    rule: 'Add tests for every change in behaviour.',
  },
  {
    id: 'run-tests',
    gist: 'Run the tests',
    forms: ['run: test|e2e', 'ensure|check|make|run: test|pass test pass'],
    slack: 2,
    rule: 'Run the tests before you finish. Say what they showed.',
  },
  {
    id: 'run-lint',
    gist: 'Run the linter',
    forms: [
      'run: lint|format|typecheck',
      'ensure|check|make pass lint|format|typecheck',
      'lint|typecheck|format: .|code|change|file',
    ],
    slack: 2,
    rule: 'Run the linter and formatter before you finish. Fix what they report.',
  },
  {
    id: 'changelog',
    gist: 'Update the changelog',
    forms: ['create|update: changelog', '?changelog', 'create|update|put|document|say: .|change|thing changelog'],
    rule: 'Record every user-facing change in the changelog, in the same commit.',
  },
  {
    id: 'release',
    gist: 'Cut a new release',
    forms: [
      'create|run|make|explain|start|tag: release',
      'release: .|version|dependency|release|app',
      'create|push: tag',
      'deploy|ship: version|release',
    ],
    slack: 2,
  },
  { id: 'bump-version', gist: 'Bump the version', forms: ['bump: version|.', 'update|push: version'], slack: 1 },
  { id: 'update-dependencies', gist: 'Update the dependencies', forms: ['update|bump: dependency'], slack: 1 },
  {
    id: 'deploy-staging',
    gist: 'Deploy to staging',
    forms: [
      'deploy staging -fail',
      'push|release|send|ship|bump|update|put >staging',
      'push|release|send|ship: staging',
      'update: env staging',
    ],
  },
  {
    id: 'deploy-production',
    gist: 'Deploy to production',
    forms: ['deploy production -fail', 'push|release|send|ship|bump >production', 'push|release|send|ship: production'],
  },
  {
    id: 'deploy',
    gist: 'Deploy the change',
    forms: ['deploy:', 'run: deploy'],
    slack: 1,
    variants: ['deploy-staging', 'deploy-production'],
  },
  {
    id: 'file-issue',
    gist: 'File an issue',
    forms: ['create|make: issue|ticket', 'create|put: tracker issue'],
    slack: 4,
  },
  {
    id: 'start-issue',
    gist: 'Work on an issue from the tracker',
    forms: ['check|implement|fix|start|plan|discuss: ticket', 'check|implement|fix|start|plan: issue|. ticket|tracker'],
    slack: 2,
  },
  {
    id: 'update-docs',
    gist: 'Update the documentation',
    forms: [
      'update|sync: docs|readme',
      'docs|readme uptodate',
      '?docs|readme update',
      'document: .|change|docs|readme',
      'create|put: readme >readme',
      'update: change|thing docs|readme',
    ],
    slack: 2,
    rule: 'Update the documentation in the same change as the code that it describes.',
  },
  { id: 'start-server', gist: 'Restart the dev server', forms: ['start|run: server|app|container|repo'], slack: 1 },
  {
    id: 'migrate',
    gist: 'Create the database migration and apply it',
    forms: ['create|run|implement: migration', 'migrate: database|schema'],
  },
  { id: 'security-review', gist: 'Review the security', forms: ['review|check: security'], slack: 1 },
  { id: 'dead-code', gist: 'Remove unused code', forms: ['remove|clean|find: code|file unused'], slack: 1 },
  {
    id: 'check-in-browser',
    gist: 'Check the change in the browser',
    forms: ['check|ensure|test browser -fail', 'take|create: screenshot', 'use: browser'],
    slack: 1,
  },
  { id: 'read-logs', gist: 'Check the logs', forms: ['check|watch|show|pull: log', 'check: error log'], slack: 1 },
  { id: 'next-task', gist: 'Work on the next task', forms: ['implement|start|run|take: task|issue next'], slack: 1 },
  { id: 'track-progress', gist: 'Update the status of the task', forms: ['update|put: task|status'], slack: 1 },
  {
    id: 'reinstall',
    gist: 'Reinstall the app',
    forms: ['install: binary|app', 'build install'],
    slack: 1,
  },
  { id: 'research-online', gist: 'Research it on the web', forms: ['research|check|find web -app -server'], slack: 2 },
  {
    id: 'use-subagents',
    gist: 'Use subagents for the work',
    forms: ['use|run|start: subagent', 'run|implement: . subagent', 'subagent parallel'],
    slack: 0,
  },
  { id: 'orient', gist: 'Get familiar with the project', forms: ['orient:'], slack: 1 },
  {
    id: 'translate-strings',
    gist: 'Translate the new strings',
    forms: ['translate: string', 'translate translation', 'create|update: translation'],
    slack: 3,
    rule: 'Translate every new string into each language of the product.',
  },
  {
    id: 'update-instructions',
    gist: 'Update the agent instructions',
    forms: ['update|create|put|document|use instructions'],
    slack: 2,
  },
  {
    id: 'run-build',
    gist: 'Run the build',
    forms: ['run: build', 'build: .|repo|app|code|binary', 'ensure|check: build|pass build'],
    slack: 0,
  },
  {
    id: 'remove-debugging',
    gist: 'Remove the debug output',
    forms: ['remove|clean: print'],
    slack: 2,
    rule: 'Remove your debug output before you finish.',
  },
  { id: 'free-port', gist: 'Stop the process on the port', forms: ['stop|remove port'], slack: 2 },
  { id: 'simplify', gist: 'Simplify the code', forms: ['refactor|clean: code|change'], slack: 0 },
  { id: 'close-issue', gist: 'Close the issue', forms: ['close: issue|ticket'], slack: 1 },
  { id: 'ignore-file', gist: 'Add it to .gitignore', forms: ['gitignore'] },
  { id: 'handoff', gist: 'Write a handoff note', forms: ['create|update handoff'] },
];
