import type { NewLesson } from '@/lib/lessons/add/add';

export interface DemoLesson extends NewLesson {
  writtenDaysAgo: number;
  isGuess?: boolean;
  /** The check that holds it now. */
  check?: string;
}

export const LESSONS: DemoLesson[] = [
  {
    text: 'After a schema change or a fresh install, run `pnpm prisma generate` before the tests.',
    type: 'gotcha',
    triggers: { errors: ['@prisma/client did not initialize yet'] },
    evidence: ['package.json:1'],
    writtenDaysAgo: 66,
  },
  {
    text: 'When the build runs out of memory, delete `.next/cache` and build again.',
    type: 'gotcha',
    triggers: { errors: ['JavaScript heap out of memory'] },
    writtenDaysAgo: 52,
  },
  {
    text: 'The order of the checkout steps is stored in open carts. Add a step only at the end.',
    type: 'decision',
    triggers: { files: ['src/checkout/**'] },
    evidence: ['src/checkout/steps.ts:12'],
    writtenDaysAgo: 48,
  },
  {
    text: 'Prices are whole cents, never floats.',
    type: 'decision',
    check: 'src/money/cents.test.ts',
    writtenDaysAgo: 70,
  },
  { text: 'The payment sandbox resets every night at 02:00 UTC.', type: 'fact', writtenDaysAgo: 30 },
  {
    text: 'Search results may be stale because the index is only rebuilt on deploy.',
    triggers: { topics: ['search index'] },
    isGuess: true,
    writtenDaysAgo: 6,
  },
  { text: 'The payment sandbox resets every night, at 02:00 UTC', type: 'fact', isGuess: true, writtenDaysAgo: 3 },
];

/** A command, what it printed if it failed, or an edited file. */
type Move = [command: string, output?: string] | { edit: string };

const NO_CLIENT = 'Error: @prisma/client did not initialize yet. Please run "prisma generate" and try again.';
const NO_MEMORY = 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory';
const NO_DATABASE = 'Error: connect ECONNREFUSED 127.0.0.1:5432';

export const MOVES = {
  generates: [['pnpm test', NO_CLIENT], ['pnpm prisma generate'], ['pnpm test']],
  givesUp: [['pnpm test', NO_CLIENT]],
  staysOutOfMemory: [['pnpm build', NO_MEMORY], ['rm -rf .next/cache'], ['pnpm build', NO_MEMORY]],
  clearsCache: [['pnpm build', NO_MEMORY], ['rm -rf .next/cache'], ['pnpm build']],
  startsDatabase: [['pnpm test:e2e', NO_DATABASE], ['docker compose up -d db'], ['pnpm test:e2e']],
  editsCheckout: [{ edit: 'src/checkout/summary.tsx' }],
  failsTest: [['pnpm test', 'AssertionError: expected 3 to be 4'], { edit: 'src/cart/total.ts' }, ['pnpm test']],
} satisfies Record<string, Move[]>;

export const SESSIONS: [daysAgo: number, request: string, moves: (keyof typeof MOVES)[]][] = [
  [75, 'Record the carrier on each shipment', ['generates', 'failsTest']],
  [68, 'Give products a launch date', ['generates']],
  [61, 'Remember which emails bounced', ['generates', 'failsTest']],
  [54, 'Store a reason with every return', ['generates', 'failsTest']],
  [47, 'Inline the critical styles', ['staysOutOfMemory', 'failsTest']],
  [44, 'Track who changed a price', ['generates', 'editsCheckout', 'failsTest']],
  [39, 'Prerender the brand directory', ['staysOutOfMemory', 'failsTest', 'failsTest']],
  [33, 'Link vouchers to campaigns', ['failsTest', 'givesUp']],
  [30, 'Swap the icon set for sprites', ['clearsCache', 'editsCheckout', 'failsTest']],
  [23, 'Cover guest orders end to end', ['startsDatabase', 'failsTest']],
  [19, 'Ship source maps to the error tracker', ['staysOutOfMemory', 'failsTest']],
  [12, 'Walk through a partial refund in the browser', ['startsDatabase', 'editsCheckout', 'failsTest']],
  [9, 'Archive discontinued variants', ['generates', 'failsTest', 'failsTest']],
  [2, 'Reproduce the double charge on slow networks', ['startsDatabase', 'failsTest']],
];
