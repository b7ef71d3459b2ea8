import type { ServerResponse } from 'node:http';

/** Not one of Next's pages, whose frame shows notices and titles. */
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Log in · Pantry Signals</title>
<link rel="icon" href="/icon.svg">
<style>
  :root { color-scheme: light dark; background: light-dark(#fff, #141414); font: 16px/1.6 system-ui, sans-serif }
  main { max-width: 30rem; margin: 18vh auto 0; padding: 0 1rem }
  h1 { margin: 0.75rem 0; font-size: 1.4rem }
  pre { padding: 0.75rem 1rem; border-radius: 0.5rem; background: #8882; font-size: 1rem; user-select: all }
</style>
<main>
  <img src="/icon.svg" alt="" width="36" height="36">
  <h1>Log in to Pantry Signals</h1>
  <p>The dashboard shows what you typed, so it keeps out other accounts on this machine. Run this in a terminal:</p>
  <pre>pantry-signals open</pre>
  <p>It opens a link that logs your browser in. After that, this address and your bookmarks work.</p>
  <p>A script sends the <code>token</code> of <code>server.json</code>, in the data folder, as <code>Authorization: Bearer</code>.</p>
</main>
</html>
`;

export function askForLogin(response: ServerResponse): void {
  response.writeHead(401, {
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-store',
    'www-authenticate': 'Bearer realm="Pantry Signals"',
  });
  response.end(PAGE);
}
