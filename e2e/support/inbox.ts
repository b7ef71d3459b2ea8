import type { Page } from '@playwright/test';
import { test as base } from './browser';
import { Owner } from './habits';

export function inboxOn(page: Page) {
  const detail = page.getByRole('article', { name: 'Proposal' });
  return {
    detail,
    title: detail.getByRole('heading').first(),
    rows: page.getByRole('list', { name: 'Proposals' }).getByRole('link'),
    quotes: detail.getByRole('list', { name: 'Quotes' }).locator('blockquote'),
    dialog: page.getByRole('dialog'),
    button: (name: string) => page.getByRole('button', { name, exact: true }),
    tab: (name: string) => page.getByRole('navigation', { name: 'Status' }).getByRole('link', { name }),
    toast: (text: string) => page.locator('[data-sonner-toast][data-removed=false]').filter({ hasText: text }),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
  };
}

export const test = base.extend<{ owner: Owner; inbox: ReturnType<typeof inboxOn> }>({
  owner: ({ sandbox }, provide) => provide(new Owner(sandbox)),
  inbox: ({ page }, provide) => provide(inboxOn(page)),
});
