import type { ProjectName } from './stage';

export interface TaskStory {
  daysAgo: number;
  project: ProjectName;
  type: string;
  model: string;
  goal: string;
  /** One letter for each run of the check: `p` passed, `f` failed. */
  runs: string;
  failure?: string;
  hypotheses?: string[];
  ending?: 'handed off' | 'resumed' | 'check replaced';
}

export const CHECKS: Record<ProjectName, string> = {
  shop: 'npm test',
  'billing-api': 'pytest -q',
  handbook: 'npx markdownlint pages',
};

const fix = { project: 'shop', type: 'fix', model: 'large-model' } as const;
const migration = { project: 'billing-api', type: 'migration', model: 'small-model' } as const;
const feature = { project: 'shop', type: 'feature', model: 'medium-model' } as const;
const docs = { project: 'handbook', type: 'docs', model: 'small-model' } as const;

/** Fixes pass so often that a cheaper model is advised, and migrations fail so often that a stronger one is. */
export const TASK_STORIES: TaskStory[] = [
  { ...fix, daysAgo: 78, goal: 'Expired vouchers are refused', runs: 'fp' },
  { ...feature, daysAgo: 75, goal: 'Shoppers can compare three products', runs: 'ffp', ending: 'resumed' },
  { ...fix, daysAgo: 69, goal: 'The basket badge counts bundles once', runs: 'p' },
  { ...migration, daysAgo: 63, goal: 'Amounts move from floats to decimals', runs: 'ff' },
  { ...fix, daysAgo: 61, goal: 'Irish addresses need no postcode', runs: 'p' },
  { ...docs, daysAgo: 55, goal: 'The security contact is easy to find', runs: '' },
  { ...fix, daysAgo: 53, goal: 'Thumbnails keep their aspect ratio', runs: 'p' },
  { ...migration, daysAgo: 47, goal: 'Legacy plan codes are dropped', runs: 'p' },
  { ...fix, daysAgo: 45, goal: 'Double clicks place one order', runs: 'p' },
  { ...feature, daysAgo: 40, goal: 'Loyalty points show on the receipt', runs: 'p' },
  { ...fix, daysAgo: 38, goal: 'Accented queries find their matches', runs: 'p' },
  { ...migration, daysAgo: 33, goal: 'Customers get a billing country', runs: 'fp', ending: 'resumed' },
  { ...fix, daysAgo: 31, goal: 'Signing out empties the saved cards', runs: 'p' },
  { ...docs, daysAgo: 25, goal: 'Every runbook names an owner', runs: 'p' },
  { ...fix, daysAgo: 24, goal: 'Free shipping starts at exactly 50', runs: 'p' },
  { ...feature, daysAgo: 18, goal: 'Back-in-stock alerts can be switched off', runs: 'p' },
  { ...fix, daysAgo: 16, goal: 'The cookie banner stays dismissed', runs: 'p' },
  { ...fix, daysAgo: 10, goal: 'Pre-orders show their release date', runs: 'p' },
  { ...docs, daysAgo: 9, goal: 'Dead links are gone from onboarding', runs: 'p' },
  {
    ...feature,
    daysAgo: 2.2,
    goal: 'Gift cards can pay for part of an order',
    runs: 'p',
    ending: 'check replaced',
    failure: 'FAIL src/gift/split.test.ts\n  expected 1250 to be 1249',
  },
  { ...fix, daysAgo: 1.4, goal: 'Long product names wrap in the mini cart', runs: 'p' },
  {
    ...migration,
    daysAgo: 0.9,
    goal: 'Invoice lines are partitioned by month',
    runs: 'fff',
    failure:
      'FAILED tests/test_partitions.py::test_backfill\nE   LockNotAvailable: canceling statement due to lock timeout',
    hypotheses: ['The backfill batches are too large', 'The nightly report holds the lock'],
  },
  { ...docs, daysAgo: 0.3, goal: 'Postmortems follow one template', runs: 'f', ending: 'handed off' },
];
