import { expect, test } from 'vitest';
import { isNewRequest } from './new-request';

const GOAL = 'Expired vouchers are refused';

test.each([
  'commit and push',
  'fix the lint',
  'CI is failing',
  'also rename it',
  'inline that too',
  'Rebase, sort out the conflicts and open a PR',
  'address the review comments',
  'go ahead',
  'merged',
  'that didn’t help',
  'Reword the voucher message',
])('"%s" follows the goal up', (prompt) => {
  expect(isNewRequest(prompt, GOAL)).toBe(false);
});

test.each([
  'Add a sitemap',
  'Also give the footer a dark mode',
  'Build a page that lists orders',
  'Export the orders as CSV, then commit',
  'Write an importer for supplier price lists, and schedule it nightly',
  'サイトマップを追加して',
])('"%s" is a new request', (prompt) => {
  expect(isNewRequest(prompt, GOAL)).toBe(true);
});
