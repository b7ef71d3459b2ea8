import { expect, expectAccessible, test } from '../support/browser';

test('the root leads to the inbox, which passes axe', async ({ dashboard, page }) => {
  await dashboard.open('/');
  await expect(page).toHaveURL(/\/signals$/);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Inbox');
  await expectAccessible(page);
});

test('a chosen theme is in the first bytes of the next page', async ({ dashboard, page }) => {
  await dashboard.open('/signals');
  await page.getByRole('button', { name: /Switch to light/ }).click();
  await page.getByRole('button', { name: /Switch to dark/ }).click();
  await expect(page.locator('main')).toHaveCSS('background-color', 'rgb(22, 22, 25)');
  expect(await (await page.reload())?.text()).toContain('<html lang="en" data-theme="dark">');
});

test('a page shows the real cause of a failure, and recovers once it is fixed', async ({
  dashboard,
  page,
  sandbox,
}) => {
  await dashboard.open('/signals');
  sandbox.write('.pantry-signals/config.json', '{\n  "deny": 3\n}');
  await expect(page.getByText(/config\.json, line 2: "deny": expected array/).first()).toBeVisible();
  await expectAccessible(page);
  sandbox.configure({});
  await expect(page.getByText('This could not be read')).toBeHidden();
});

test('a browser that asks for the default icon gets one', async ({ dashboard, page }) => {
  await dashboard.open('/signals');
  const icon = await page.request.get(new URL('/favicon.ico', page.url()).href);
  expect([icon.status(), icon.headers()['content-type']]).toEqual([200, 'image/svg+xml']);
});

test('an opened page stands there once, however late its streamed copy is revealed', async ({ dashboard, page }) => {
  await page.addInitScript(() => {
    const nextFrame = window.requestAnimationFrame;
    window.requestAnimationFrame = (draw) => window.setTimeout(() => nextFrame(draw), 3000);
  });
  await dashboard.open('/outcomes');
  expect(await page.getByText('Nothing is logged yet').count()).toBe(1);
});
