import type { REJECTION_REASONS } from '@/lib/signals/proposals/proposal';
import type { ProjectName } from './stage';

/** The owner's reviews, in days before today. */
export const REVIEW_DAYS = [61, 47, 33, 19] as const;

type SessionNumbers = Partial<Record<ProjectName, number[]>>;

/** Something that the made-up owner keeps saying. The detectors get no hint: they must find it in the transcripts. */
export interface Habit {
  /** Used in turn. */
  phrasings: string[];
  /** The sessions in which it is said, counted within each project. */
  saidIn: SessionNumbers;
  /** What the agent then runs. `NUMBER` differs from session to session, and `EDIT` edits the session's file. */
  commands?: string[];
  /** A command that fails in these sessions, and passes after the fix. */
  stumble?: { command: string; output: string; fix: string; sessions: number[] };
  review?: {
    day: (typeof REVIEW_DAYS)[number];
    action: 'apply' | 'accept' | 'ignore' | keyof typeof REJECTION_REASONS;
  };
  /** The sessions that use its skill, once that is applied. */
  skillUsedIn?: SessionNumbers;
}

const REQUESTS: Habit[] = [
  {
    phrasings: [
      'update the changelog and bump the version',
      'Please update CHANGELOG.md and bump the version number',
      'ok, bump the version and update the changelog',
    ],
    saidIn: { shop: [0, 2, 3, 6, 8, 9, 15] },
    commands: ['pnpm version patch --no-git-tag-version', 'git diff --stat'],
    review: { day: 61, action: 'apply' },
    skillUsedIn: { shop: [12, 13, 15, 17, 20, 22, 25, 28, 31, 33] },
  },
  {
    phrasings: ['reseed the sandbox database', 'can you reseed the sandbox database?', 'Reseed the sandbox db please'],
    saidIn: { 'billing-api': [0, 2, 5] },
    commands: ['make db-reset', 'make seed'],
    review: { day: 61, action: 'apply' },
  },
  {
    phrasings: [
      'regenerate the OpenAPI client',
      'now regenerate the openapi client',
      'Please regenerate the OpenAPI client',
    ],
    saidIn: { 'billing-api': [1, 3, 6, 8] },
    commands: ['make client'],
    review: { day: 47, action: 'apply' },
    skillUsedIn: { 'billing-api': [13, 16, 20, 22] },
  },
  {
    phrasings: ['restart the dev server', 'can you restart the dev server'],
    saidIn: { shop: [1, 7, 13] },
    review: { day: 47, action: 'not-worth-it' },
  },
  {
    phrasings: ['translate the new strings into German', 'Translate the new strings to German please'],
    saidIn: { shop: [4, 10, 12, 14] },
    review: { day: 47, action: 'accept' },
  },
  {
    phrasings: [
      'push the branch and open a draft PR',
      'Push this and create a draft pull request',
      'looks good, push it and raise a draft PR',
      'can you push and open a PR as a draft?',
      'Push the branch, then make a draft pull request',
    ],
    saidIn: { shop: [21, 24, 27, 29, 32], 'billing-api': [17, 19, 23], handbook: [10] },
    commands: ['git push -u origin HEAD', 'gh pr create --draft --fill --base main'],
  },
  {
    phrasings: [
      'address the review comments on PR 212',
      'Address the review comments on PR 230',
      'can you address the comments on the PR',
    ],
    saidIn: { shop: [22, 26, 30, 33] },
    commands: ['gh api repos/acme/shop/pulls/NUMBER/comments --paginate', 'pnpm lint'],
  },
  {
    phrasings: ['deploy to staging and run the smoke tests', 'Deploy this to staging, then run the smoke tests'],
    saidIn: { 'billing-api': [15, 18, 20, 21, 22] },
    commands: ['make deploy ENV=staging', 'make smoke ENV=staging'],
  },
  {
    phrasings: ['CI is red, fix it', 'why is CI failing?', 'fix the failing checks', 'Fix the failing CI'],
    saidIn: { 'billing-api': [14, 16, 17, 19, 22, 23] },
    commands: [
      'gh run view 81NUMBER --log-failed',
      'EDIT',
      'uv run ruff check --fix',
      'uv run pytest -x',
      'git commit -am "Fix the check that failed in run NUMBER"',
      'git push',
    ],
    stumble: {
      command: 'uv run pytest -x',
      output: 'psycopg.errors.UndefinedTable: relation "invoices" does not exist',
      fix: 'uv run alembic upgrade head',
      sessions: [16, 19, 23],
    },
  },
  {
    phrasings: ['delete the merged branches', 'clean up the merged branches', 'Remove the branches that are merged'],
    saidIn: { shop: [19, 25, 31] },
  },
  { phrasings: ['audit the bundle size', 'Audit the bundle size again'], saidIn: { shop: [18, 32] } },
];

const CORRECTIONS: Habit[] = [
  {
    phrasings: ["don't use npm, use pnpm", 'No, use pnpm, not npm', 'always use pnpm instead of npm'],
    saidIn: { shop: [1, 4, 5, 11, 14, 23, 28, 32] },
    review: { day: 47, action: 'apply' },
  },
  {
    phrasings: [
      'never edit an applied migration',
      "Don't edit the applied migrations",
      'do not edit applied migrations',
    ],
    saidIn: { 'billing-api': [4, 7, 9, 10, 12] },
    review: { day: 33, action: 'apply' },
  },
  {
    phrasings: ["don't add default exports", 'Do not add default exports please'],
    saidIn: { shop: [5, 16, 18] },
    review: { day: 33, action: 'not-worth-it' },
  },
  {
    phrasings: ["don't touch the lockfile", 'Never touch the lockfile'],
    saidIn: { shop: [7, 17, 20] },
    review: { day: 33, action: 'already-covered' },
  },
  {
    phrasings: ["don't use print for debugging", 'Never use print for debugging'],
    saidIn: { 'billing-api': [6, 11, 13] },
    review: { day: 33, action: 'ignore' },
  },
  {
    phrasings: ["don't use inline styles", 'Never use inline styles'],
    saidIn: { shop: [10, 19, 21, 24] },
    review: { day: 19, action: 'not-worth-it' },
  },
  {
    phrasings: ["don't mock the database in tests", 'Never mock the database in tests'],
    saidIn: { 'billing-api': [14, 16, 21, 23] },
  },
  {
    phrasings: ['use bigger labels in the diagram', 'Always use bigger labels in the diagrams'],
    saidIn: { handbook: [1, 2, 4] },
    review: { day: 33, action: 'accept' },
  },
  {
    phrasings: ["don't use the passive voice", 'Avoid the passive voice', 'never use passive voice'],
    saidIn: { handbook: [5, 8, 9, 11] },
  },
  // Only refine finds this one, since its wordings share nothing.
  {
    phrasings: [
      'what is still missing here?',
      'Is that finished, or only the happy path?',
      'tell me which parts you left out',
    ],
    saidIn: { shop: [23, 28, 31] },
  },
];

export const HABITS = [...REQUESTS, ...CORRECTIONS];
