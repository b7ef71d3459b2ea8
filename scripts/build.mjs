// `npm run build` makes all of dist/. `npm run build -- --cli` leaves out the dashboard, which takes far longer.

import fs from 'node:fs';
import path from 'node:path';
import { installIfNeeded, root } from './steps.mjs';

if (!fs.existsSync(path.join(root, 'node_modules', 'next'))) installIfNeeded();
fs.rmSync(path.join(root, 'dist', '.stamp'), { force: true });

const { bundleCli } = await import('./bundle-cli.mjs');
await bundleCli();
if (!process.argv.includes('--cli')) (await import('./bundle-web.mjs')).bundleWeb();
