import fs from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PantryError } from '@/lib/base/errors';

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Where the built dashboard is. It throws before anything has started if there is none. */
export function dashboardFolder(packageRoot: string): string {
  const folder = path.join(packageRoot, 'dist', 'web');
  if (fs.existsSync(path.join(folder, '.next', 'BUILD_ID'))) return folder;
  throw new PantryError('not-found', `The dashboard is not built. Run "npm run build" in ${packageRoot}.`);
}

/** The addresses of the files that are the same for everyone. For any other, Next would draw a page. */
export function staticAddresses(folder: string): Set<string> {
  const root = path.join(folder, '.next', 'static');
  const files = fs.readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const names = files.map((file) => path.relative(root, path.join(file.parentPath, file.name)));
  return new Set(['/icon.svg', ...names.map((name) => `/_next/static/${name.replaceAll(path.sep, '/')}`)]);
}

/**
 * Next's request handler, set up as its standalone `server.js` does it. That script opens a socket of its own, where
 * no guard could stand in front of static files.
 */
export async function loadDashboard(folder: string, port: number): Promise<RequestHandler> {
  const load = createRequire(path.join(folder, 'package.json'));
  Object.assign(process.env, {
    NODE_ENV: 'production',
    NEXT_TELEMETRY_DISABLED: '1',
    __NEXT_PRIVATE_ORIGIN: `http://127.0.0.1:${port}`,
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(load('./.next/required-server-files.json').config),
  });
  load('next');
  const next: typeof import('next/dist/server/lib/start-server') = load('next/dist/server/lib/start-server');
  // Next prints how long its config took, whatever it is told.
  const { log } = console;
  console.log = () => {};
  try {
    const options = { dir: folder, port, hostname: '127.0.0.1', isDev: false, onDevServerCleanup: undefined };
    return (await next.getRequestHandlers({ ...options, quiet: true })).requestHandler;
  } finally {
    console.log = log;
  }
}
