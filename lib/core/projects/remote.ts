import path from 'node:path';

const URL_FORM = /^[a-z][a-z\d+.-]*:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/([^?#]*)/i;
/** One letter before the colon is a Windows drive. */
const SCP_FORM = /^(?:[^/]*@)?([^/\\:]{2,}):(?!\/\/)(.*)/;

/**
 * One spelling for all the ways to reach a remote, with no credentials: `host/owner/name`, or an absolute path.
 * A relative path is taken from `checkout`.
 */
export function remoteName(url: string, checkout: string): string {
  const [, host, rest = ''] = URL_FORM.exec(url.trim()) ?? SCP_FORM.exec(url.trim()) ?? [];
  if (!host) return path.resolve(checkout, url.trim().replace(/^file:\/\//, '')).replace(/[\\/]\.git$/, '');
  // Forges serve ssh from a host of its own, and people name a host for each account: `github.com-work`.
  const site = host.replace(/^(?:www|ssh|altssh)\./i, '').replace(/(\.(?:com|org|net|io))[-_][\w-]+$/i, '$1');
  const name = rest.replace(/^\/*(?:v3\/|scm\/)?|(?:\.git)?\/*$/g, '').replace('/_git/', '/');
  return `${site}/${name}`.toLowerCase();
}
