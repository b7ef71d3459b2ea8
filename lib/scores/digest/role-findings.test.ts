import path from 'node:path';
import { expect, test } from 'vitest';
import { Workshop } from '@/e2e/support/runs';
import { standIn } from '@/e2e/support/stand-in';
import { takeDueTurns } from '@/lib/runs/roles/due';
import { switchRole } from '@/lib/runs/roles/log';
import { statusLine } from '../status/line';
import { roleFindings } from './role-findings';

const titles = ({ pantry }: Workshop) => roleFindings(pantry).map(({ title }) => title);

test('a role that is silent or cannot read is a finding, and one with nothing to do is none', async () => {
  const shop = new Workshop();
  for (const name of ['convergence', 'owner', 'scout']) switchRole(shop.pantry, shop.project, name, true);
  shop.goTo(2);
  expect(titles(shop)).toEqual(['The role owner is silent in shop']);
  standIn(shop.sandbox, 'claude-code', [{ plays: 'not-logged-in' }]);
  await takeDueTurns(() => shop.pantry, shop.project);
  expect(titles(shop)).toEqual(['The role convergence cannot read in shop', 'The role scout is silent in shop']);
  expect(statusLine(shop.pantry)).toContain('The role convergence cannot read in shop');
  shop.sandbox.write(path.join(shop.sandbox.home, 'roles', 'docs.md'), 'Read the docs.');
  expect(titles(shop)).toContain('A role could not be read');
});

test('a suggestion reaches the start line without a harvest', async () => {
  const shop = new Workshop();
  shop.sandbox.write(path.join(shop.project, 'VISION.md'), 'Totals are right.');
  standIn(shop.sandbox, 'claude-code', [{ reply: '{"moves": [{"move": "ask", "text": "Which totals?"}]}' }]);
  switchRole(shop.pantry, shop.project, 'convergence', true);
  await takeDueTurns(() => shop.pantry, shop.project);
  expect(statusLine(shop.pantry)).toContain('Waiting for you: 1 suggestion from roles');
});
