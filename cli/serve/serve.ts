import { createServer } from 'node:http';
import path from 'node:path';
import { openPantry } from '@/harvest/open-pantry';
import { messageOf } from '@/lib/errors/errors';
import { styled } from '../output';
import { announceServer } from './announce';
import { dashboardFolder, loadDashboard } from './dashboard';
import { Harvester } from './harvester';
import { DEFAULT_PORT, listen } from './listen';
import { LiveFeed } from './live-feed';
import { reportTo } from './report';
import { handleRequest } from './requests';

export interface ServeOptions {
  port?: number;
  open: boolean;
  demo?: boolean;
}

type Defer = (cleanUp: () => unknown) => void;

function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
}

async function openBrowser(address: string): Promise<void> {
  const { default: open } = await import('open');
  // With no browser to be found, the printed address is enough.
  const browser = await open(address).catch(() => null);
  browser?.on('error', () => {});
}

async function start(options: ServeOptions, defer: Defer): Promise<void> {
  const pantry = openPantry();
  const folder = dashboardFolder(pantry.packageRoot);
  const server = createServer();
  const port = await listen(server, options.port ?? DEFAULT_PORT, { mayMove: options.port === undefined });
  defer(() => server.close().closeAllConnections());
  if (options.port === undefined && port !== DEFAULT_PORT) console.log(`Port ${DEFAULT_PORT} is in use.`);

  const address = `http://127.0.0.1:${port}`;
  const feed = new LiveFeed(pantry.home);
  defer(() => feed.close());
  const dashboard = loadDashboard(folder, port);
  server.on('request', (request, response) => handleRequest({ port, feed, dashboard }, request, response));
  await dashboard;
  defer(announceServer(pantry, port));
  console.log(`Pantry Signals is at ${styled('cyan', address)} ${styled('dim', '(Ctrl-C stops it)')}`);
  if (options.open) await openBrowser(address);

  const harvester = new Harvester(path.join(pantry.packageRoot, 'bin', 'pantry-signals.cjs'), reportTo(feed));
  defer(() => harvester.stop());
  harvester.request();
}

/** Serves until the process is told to stop, then undoes what it set up, last first. */
export async function serve(options: ServeOptions): Promise<void> {
  const stopped = stopSignal();
  const cleanUps: (() => unknown)[] = [];
  try {
    await start(options, (cleanUp) => cleanUps.unshift(cleanUp));
    await stopped;
  } finally {
    for (const cleanUp of cleanUps) {
      try {
        await cleanUp();
      } catch (error) {
        console.error(`While stopping: ${messageOf(error)}`);
      }
    }
  }
}
