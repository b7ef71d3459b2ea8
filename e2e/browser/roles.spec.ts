import path from 'node:path';
import { expect, expectAccessible, test } from '../support/browser';
import { CHECK, Workshop } from '../support/runs';
import { standIn } from '../support/stand-in';

test("a role's suggestion shows its check, and a yes approves its item", async ({ dashboard, page, sandbox }) => {
  const shop = new Workshop(sandbox);
  sandbox.write(path.join(shop.project, 'VISION.md'), 'The total is right.');
  const moves = [{ move: 'add', text: 'It is <b>0</b>.', goal: 'The total is 42', checks: [CHECK] }];
  standIn(sandbox, 'claude-code', [{ reply: JSON.stringify({ moves }) }]);
  sandbox.run(['role', 'convergence', '--yes'], { cwd: shop.project });
  await dashboard.open('/runs');
  await expect(page.getByRole('list', { name: 'Suggestions' })).toContainText(/It is <b>0<\/b>\..*node check\.cjs/);
  await expectAccessible(page);
  expect(shop.items()).toMatchObject([{ approved: false }]);
  await page.getByRole('button', { name: 'Accept' }).click();
  await expect(page.getByRole('table', { name: 'Roles' })).toContainText('1 of 1');
  expect(shop.items()).toMatchObject([{ approved: true }]);
});
