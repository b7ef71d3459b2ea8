// The demo starts no harness and runs no check. Its runs are written as they would have ended, over real commits.
import path from 'node:path';
import { locateProject } from '@/lib/core/projects/locate';
import { routeGuides } from '@/lib/lessons/guides/route';
import { addItem } from '@/lib/runs/backlog/backlog';
import { landRun } from '@/lib/runs/merge/land';
import { openWorktree } from '@/lib/runs/merge/worktree';
import { approve } from '@/lib/runs/state/approvals';
import { setItemStatus } from '@/lib/runs/state/backlog-file';
import { recordSpending } from '@/lib/runs/state/budget';
import { claimItem } from '@/lib/runs/state/lease';
import { RunOutput } from '@/lib/runs/state/output';
import { type Attempt, plusUsage, type Run } from '@/lib/runs/state/run';
import { saveRun } from '@/lib/runs/state/store';
import { blockedAfter } from '@/lib/runs/work/work';
import { checkKey, contractId } from '@/lib/tasks/state/receipt';
import type { DemoScene, DemoStage } from './stage';

const CHECK = 'npm ci && npm test';
const MANIFEST = '{ "name": "newsletter", "private": true, "scripts": { "test": "node --test" } }\n';
const GUIDE = '---\ntriggers:\n  topics: [test]\n---\nA test sends no real mail.\n';
const USAGE = { inputTokens: 184_200, outputTokens: 3150, costUsd: 0.41 };

interface Try {
  said: string;
  files: Record<string, string>;
  /** What the check printed, if it failed. */
  fails?: string;
  blocker?: string;
  note?: string;
}

const TIMEOUT = 'FAIL test/send.test.js > sends a batch\nError: connect ECONNREFUSED 127.0.0.1:1025';
const retrying = (times: number) => ({ 'src/send.js': `export const RETRIES = ${times};\n` });
const subjectRule = (measure: string) => ({
  'src/subject.js': `export function checkSubject(subject) {\n  if (${measure} > 60) throw new Error('The subject is over 60 characters.');\n}\n`,
});

const STORIES: { goal: string; daysAgo: number; lands?: true; tries: Try[] }[] = [
  {
    goal: 'Every link in an issue carries the campaign tag',
    daysAgo: 4,
    lands: true,
    tries: [
      {
        said: 'Links now go through one helper that sets the tag.',
        files: {
          'src/links.js': "export function tag(url, name) {\n  url.searchParams.set('utm_campaign', name);\n}\n",
        },
        note: 'src/links.js:2 replaces a tag that is there already, which matches the goal.',
      },
    ],
  },
  {
    goal: 'The send test passes every time',
    daysAgo: 0.8,
    tries: [
      { said: 'I added a retry. The test should pass now.', files: retrying(1), fails: TIMEOUT },
      { said: 'One retry was too few.', files: retrying(3), fails: TIMEOUT },
      { said: 'Nothing listens on port 1025, so retrying cannot help.', files: retrying(0), fails: TIMEOUT },
    ],
  },
  {
    goal: 'The build refuses a subject over 60 characters',
    daysAgo: 0.1,
    tries: [
      {
        said: 'The build now checks the length of the subject.',
        files: subjectRule('subject.length'),
        blocker: 'src/subject.js:2 counts UTF-16 units, so an emoji counts twice. Count graphemes.',
      },
      {
        said: 'It now counts graphemes.',
        files: subjectRule('[...new Intl.Segmenter().segment(subject)].length'),
        note: 'src/subject.js:2 lets an empty subject through, as it did before.',
      },
    ],
  },
];

function attemptOf(stage: DemoStage, run: Run, critic: string, { said, files, fails, blocker, note }: Try): Attempt {
  stage.commit(run.worktree, run.contract.goal, files);
  const made = { at: run.startedAt, commit: stage.git(run.worktree, 'rev-parse', 'HEAD') };
  const result = { exitCode: fails ? 1 : 0, timedOut: false, ms: 9100, tail: fails ?? '18 passed' };
  const findings = { blockers: blocker ? [blocker] : [], notes: note ? [note] : [] };
  const failure = fails
    ? ({ kind: 'check', message: `The check "${CHECK}" exited with 1.` } as const)
    : ({ kind: 'blocker', message: `The critic found: ${blocker}` } as const);
  return {
    ...{ ...made, model: null, summary: said, question: null, lessons: [] },
    results: [{ key: checkKey(CHECK), command: CHECK, ...result }],
    verdict: fails ? null : { ...made, harness: critic, independent: critic !== run.harness, ...findings },
    failure: fails || blocker ? failure : null,
  };
}

/** A repository of its own, since a landing in another would change what that one's tasks have proved. */
export const stageRuns: DemoScene = async (stage) => {
  const project = path.join(stage.userHome, 'code', 'newsletter');
  stage.git(stage.userHome, 'init', '--quiet', '--initial-branch=main', project);
  stage.commit(project, 'Start', { 'package.json': MANIFEST, '.ai/guides/testing.md': GUIDE });

  for (const { goal, daysAgo, lands, tries } of STORIES) {
    const pantry = stage.pantryAt(stage.daysAgo(daysAgo));
    const [harness = '', critic = harness] = pantry.harnesses.map(({ id }) => id);
    const { id: item, contract: agreed } = await addItem(pantry, project, { goal, checks: [CHECK] });
    const contract = { ...agreed, guides: (await routeGuides(pantry, locateProject(project), agreed)).guides };
    const base = { branch: 'main', commit: stage.git(project, 'rev-parse', 'main') };
    const claim = { project, item, proposal: null, contract, contractId: contractId(contract), harness, base };
    const { run, release } = claimItem(pantry, claim);
    await openWorktree(pantry, run);
    const output = new RunOutput(pantry, run);
    for (const one of tries) {
      run.attempts.push(attemptOf(stage, run, critic, one));
      run.spent = plusUsage(run.spent, USAGE);
      recordSpending(pantry, run.id, USAGE);
      output.step(`Attempt ${run.attempts.length} of 3`);
      output.activity({ type: 'tool', name: 'Edit', detail: Object.keys(one.files).join(', ') });
      output.activity({ type: 'text', text: one.said });
    }
    await output.flush();
    const block = blockedAfter(run.attempts);
    const status = block ? 'blocked' : 'review';
    saveRun(pantry, { ...run, status, reason: block?.message ?? null, question: block?.question ?? null });
    setItemStatus(pantry, run, status);
    release();
    // An old git, which cannot land a run, can still show the demo.
    if (lands) await landRun(pantry, run).catch(() => {});
  }
  const pantry = stage.pantryAt(stage.now);
  approve(pantry, await addItem(pantry, project, { goal: 'Each issue has a plain-text part', checks: [CHECK] }));
  await addItem(pantry, project, { goal: 'Bounced addresses leave the list', checks: [CHECK] });
};
