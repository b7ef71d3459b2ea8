import type { IncomingMessage, ServerResponse } from 'node:http';
import { peerAccount } from './peer-account';
import { isSameSecret, signed } from './token';

/** The longest that browsers keep one. */
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

export function loginLink(port: number, token: string): string {
  return `http://127.0.0.1:${port}/?token=${token}`;
}

/**
 * Browsers send a host's cookies to all of its ports. So each data folder's cookie has a name of its own, is not the
 * token, and names the account that logged in: another account's server that is sent it cannot use it.
 */
function cookieFor(token: string, account: string) {
  return {
    name: `pantry-signals-${signed(token, 'cookie name').slice(0, 12)}`,
    value: `${account}.${signed(token, `cookie ${account}`)}`,
  };
}

function hasCookie({ headers, socket }: IncomingMessage, token: string): boolean {
  return (headers.cookie ?? '').split(/; */).some((pair) => {
    const account = /=(\w+)\./.exec(pair)?.[1] ?? '';
    const { name, value } = cookieFor(token, account);
    // Next passes some actions on to itself, under the server's own account.
    return (
      isSameSecret(pair, `${name}=${value}`) && [account, String(process.getuid?.())].includes(peerAccount(socket))
    );
  });
}

export function isLoggedIn(request: IncomingMessage, token: string): boolean {
  const bearer = /^bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  return (bearer !== undefined && isSameSecret(bearer, token)) || hasCookie(request, token);
}

/** Answers a login link with the cookie, and the same address without the token. Returns whether this was one. */
export function followLoginLink(request: IncomingMessage, response: ServerResponse, token: string): boolean {
  if (request.method !== 'GET' || !request.url?.startsWith('/')) return false;
  const url = new URL(`http://${request.headers.host}${request.url}`);
  const given = url.searchParams.get('token');
  if (given === null || !(isSameSecret(given, token) || isLoggedIn(request, token))) return false;
  url.searchParams.delete('token');
  const { name, value } = cookieFor(token, peerAccount(request.socket));
  // A strict cookie would be held back from a link in a file or on another site. No GET changes anything.
  const cookie = `${name}=${value}; Path=/; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Lax`;
  response.writeHead(303, { location: url.href, 'set-cookie': cookie, 'cache-control': 'no-store' }).end();
  return true;
}
