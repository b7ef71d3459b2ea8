import type { IncomingHttpHeaders } from 'node:http';

const LOCAL_NAMES = ['127.0.0.1', 'localhost'];
const DEFAULT_HTTP_PORT = 80;

/** Why a request must be refused, or `null`. A browser would send the login's cookie with some that other sites make. */
export function refusalOf(headers: IncomingHttpHeaders, port: number): string | null {
  const host = headers.host?.toLowerCase();
  const ownHosts = LOCAL_NAMES.map((name) => (port === DEFAULT_HTTP_PORT ? name : `${name}:${port}`));
  // Another name that resolves to this machine is how DNS rebinding looks.
  if (!host || !ownHosts.includes(host)) return `Pantry Signals answers only at http://127.0.0.1:${port}.`;

  const isForeignOrigin = headers.origin !== undefined && headers.origin !== `http://${host}`;
  // Images, scripts and frames are fetched with no Origin. Following a link from elsewhere is fine.
  const isFromElsewhere = ['cross-site', 'same-site'].includes(String(headers['sec-fetch-site']));
  const isEmbedded = isFromElsewhere && headers['sec-fetch-dest'] !== 'document';
  return isForeignOrigin || isEmbedded ? 'Pantry Signals refuses requests made by other sites.' : null;
}

/** Scripts run only with this response's nonce, and the browser may contact nothing but this server. */
export function contentSecurityPolicy(nonce: string): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'`,
    // Charts, dialogs and toasts place themselves with inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
}

export const SECURITY_HEADERS = new Map([
  ['x-content-type-options', 'nosniff'],
  ['x-frame-options', 'DENY'],
  ['referrer-policy', 'same-origin'],
  ['cross-origin-opener-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
]);
