// `npm run build` makes all of dist/. `npm run build -- --cli` leaves out the dashboard, which takes far longer.
import { built, hasToolchain, installIfNeeded } from './steps.mjs';

if (!hasToolchain()) installIfNeeded();
built.clear();

await (await import('./bundle-cli.mjs')).bundleCli();
if (!process.argv.includes('--cli')) {
  (await import('./bundle-web.mjs')).bundleWeb();
  built.write();
}
