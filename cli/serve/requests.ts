import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '@/lib/base/errors';
import { LIVE_HEADER } from '@/lib/views/live';
import { answerChallenge } from './announce';
import type { RequestHandler } from './dashboard';
import type { DemoLauncher } from './demo';
import { contentSecurityPolicy, refusalOf, SECURITY_HEADERS } from './guard';
import type { LiveFeed } from './live-feed';
import { followLoginLink, isLoggedIn } from './login';
import { askForLogin } from './login-page';

interface Routes {
  port: number;
  /** `null` in the demo, which needs no login. */
  token: string | null;
  staticAddresses: ReadonlySet<string>;
  feed: LiveFeed;
  /** `null` in the demo, which starts nothing. */
  demo: DemoLauncher | null;
  /** A request that comes early waits for it. */
  dashboard: Promise<RequestHandler>;
}

function answer(response: ServerResponse, status: number, text: string): void {
  if (!response.headersSent) response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' });
  response.end(`${text}\n`);
}

/** Whether the request may go on. If not, it has been answered. */
function admit({ port, token, staticAddresses }: Routes, request: IncomingMessage, response: ServerResponse): boolean {
  if (token === null) return true;
  answerChallenge({ port, token }, request, response);
  if (followLoginLink(request, response, token)) return false;
  if (isLoggedIn(request, token)) return true;
  const [address = ''] = (request.url ?? '').split('?');
  if (request.method !== 'GET' || !staticAddresses.has(address)) {
    askForLogin(response);
    return false;
  }
  // Next also routes by headers and the query.
  request.url = address;
  request.headers = { host: request.headers.host };
  return true;
}

/** The one way in: every page, asset, action and event stream passes the guard here. */
export async function handleRequest(routes: Routes, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const policy = contentSecurityPolicy(randomBytes(16).toString('base64'));
  response.setHeaders(SECURITY_HEADERS).setHeader('content-security-policy', policy);
  const refusal = refusalOf(request.headers, routes.port);
  if (refusal) return answer(response, 403, refusal);
  // Browsers ask for this whenever a page names no icon, as between two pages, and log a 404.
  if (request.url === '/favicon.ico') request.url = '/icon.svg';
  if (!admit(routes, request, response)) return;
  if (request.url === '/live') return routes.feed.subscribe(response);
  if (request.url === '/demo' && request.method === 'POST' && routes.demo) {
    response.setHeader('content-type', 'application/json').end(JSON.stringify(await routes.demo.start()));
    return;
  }

  // Next takes the nonce for its scripts from the request.
  request.headers['content-security-policy'] = policy;
  request.headers[LIVE_HEADER] = encodeURIComponent(JSON.stringify(routes.feed.state));
  try {
    await (await routes.dashboard)(request, response);
  } catch (error) {
    console.error(error);
    answer(response, 500, messageOf(error));
  }
}
