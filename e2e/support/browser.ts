import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { Sandbox } from './sandbox';
import { RunningServer } from './server';

export { expect };

interface Dashboard {
  /** Opens a page, logged in, and waits until it takes keys. The first call starts the server and waits for its harvest. */
  open(path: string, options?: { args?: string[]; page?: Page }): Promise<void>;
  server(): RunningServer;
}

interface Fixtures {
  /** Fill it before the first `dashboard.open`. */
  sandbox: Sandbox;
  dashboard: Dashboard;
  /** All that pages logged, threw or asked of another host. A test fails unless it ends empty. */
  complaints: string[];
}

/**
 * Waits until the page takes keys, and stands there once. React streams a page into a hidden element and reveals it a
 * moment later. A live message in between makes it draw the page itself, and until then each text is found twice.
 */
export async function hydrated(page: Page): Promise<void> {
  await page.waitForFunction(
    () =>
      document.readyState !== 'loading' &&
      document.querySelector('main h1[data-ready]') !== null &&
      document.querySelector('body > [hidden][id^="S:"]') === null,
    undefined,
    { polling: 20 },
  );
}

/** Gives the page's browser the cookie, without drawing a page. */
export async function logIn(page: Page, server: RunningServer): Promise<void> {
  await page.request.get(await server.link(), { maxRedirects: 0 });
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  sandbox: async ({}, provide) => {
    const sandbox = new Sandbox();
    await provide(sandbox);
    sandbox.remove();
  },

  complaints: async ({ context }, provide) => {
    const complaints: string[] = [];
    context.on('console', (message) =>
      complaints.push(`${message.type()}: ${message.text()} (${message.location().url})`),
    );
    context.on('weberror', (error) => complaints.push(`thrown: ${error.error().message}`));
    context.on('request', (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|data:|blob:)/.test(request.url())) complaints.push(`request: ${request.url()}`);
    });
    await provide(complaints);
  },

  dashboard: async ({ sandbox, page: firstPage, complaints }, provide) => {
    let server: RunningServer | undefined;
    await provide({
      async open(path, { args, page = firstPage } = {}) {
        server ??= new RunningServer(sandbox, args);
        await logIn(page, server);
        await page.goto(`${await server.ready()}${path}`);
        await hydrated(page);
      },
      server() {
        if (!server) throw new Error('Open a page first.');
        return server;
      },
    });
    // Taken now, since a page logs the loss of its server.
    const heard = [...complaints];
    await server?.stop();
    expect(heard).toEqual([]);
  },
});

/** Runs axe on the page as it is now, in light and in dark. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page });
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(found, `axe in ${colorScheme}`).toEqual([]);
  }
}
