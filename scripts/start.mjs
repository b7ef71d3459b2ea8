import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildIfNeeded, installIfNeeded, root } from './steps.mjs';

installIfNeeded();
buildIfNeeded();
// npm has moved to the checkout, but a command such as `tidy` is about the folder that it was typed in.
process.chdir(process.env.INIT_CWD ?? '.');
await import(pathToFileURL(path.join(root, 'bin', 'pantry-signals.cjs')).href);
