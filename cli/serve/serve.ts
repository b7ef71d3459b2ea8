import { createServer } from 'node:http';
import path from 'node:path';
import { openPantry } from '@/harvest/run/open-pantry';
import { messageOf } from '@/lib/base/errors';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { styled } from '../output';
import { announceServer, findServer } from './announce';
import { openBrowser, openLoggedIn } from './browser';
import { dashboardFolder, loadDashboard, staticAddresses } from './dashboard';
import { DemoLauncher } from './demo';
import { Harvester } from './harvester';
import { DEFAULT_PORT, listen } from './listen';
import { LiveFeed } from './live-feed';
import { loginLink } from './login';
import { heldUntil, reportTo } from './report';
import { handleRequest } from './requests';
import { ownerToken } from './token';
import { watchForWork } from './watch';

export interface ServeOptions {
  port?: number;
  open: boolean;
  demo?: boolean;
}

type Defer = (cleanUp: () => unknown) => void;

function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.on(event, resolve);
  });
}

/** Pages and child processes read `process.env`, so nothing of the owner's may stay in it during a demo. */
function replaceEnvironment(env: Pantry['env']): void {
  const wanted = Object.entries(env).filter(([, value]) => value !== undefined);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, Object.fromEntries(wanted));
}

async function demoEnvironment(defer: Defer): Promise<Pantry['env']> {
  console.log('Making up three months of sessions for the demo…');
  const demo = await (await import('@/harvest/demo/demo')).createDemo(process.env);
  defer(() => demo.remove());
  return demo.env;
}

async function start(options: ServeOptions, defer: Defer): Promise<void> {
  const pantry = openPantry(options.demo ? await demoEnvironment(defer) : process.env);
  const folder = dashboardFolder(pantry.packageRoot);
  const launcher = path.join(pantry.packageRoot, 'bin', 'pantry-signals.cjs');
  const feed = new LiveFeed(pantry.home);
  const demo = options.demo ? null : new DemoLauncher(launcher);
  const token = options.demo ? null : ownerToken(pantry);
  // A damaged server.json is about to be replaced.
  const earlier = await findServer(pantry).catch(() => null);
  const server = createServer();
  const port = await listen(server, options.port ?? DEFAULT_PORT, { mayMove: options.port === undefined });
  const address = token ? loginLink(port, token) : `http://127.0.0.1:${port}`;
  defer(() => server.close().closeAllConnections());
  defer(() => feed.close());
  defer(() => demo?.stop());
  if (earlier)
    console.log(`Your dashboard already runs on port ${earlier.port}: "pantry-signals open" needs no second one.`);
  else if (options.port === undefined && port !== DEFAULT_PORT) console.log(`Port ${DEFAULT_PORT} is in use.`);

  // The browser starts first, while the environment still leads to the owner's own profile.
  const opening = options.open && (token ? openLoggedIn(pantry, address) : openBrowser(address));
  const dashboard = Promise.resolve(opening).then(() => {
    if (options.demo) replaceEnvironment(pantry.env);
    harvester.request(); // It reads while the pages load.
    return loadDashboard(folder, port);
  });
  const harvester = new Harvester(launcher, heldUntil(dashboard, reportTo(feed)));
  defer(() => harvester.stop());
  const routes = { port, token, staticAddresses: staticAddresses(folder), feed, demo, dashboard };
  server.on('request', (request, response) => handleRequest(routes, request, response));
  await dashboard;
  defer(announceServer(pantry, port, token));
  const name = options.demo ? 'The demo of Pantry Signals' : 'Pantry Signals';
  console.log(`${name} is at ${styled('cyan', address)} ${styled('dim', '(Ctrl-C stops it)')}`);
  if (process.connected) process.send?.(address);
  defer(watchForWork(pantry, () => harvester.request()));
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
