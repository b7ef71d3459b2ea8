import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildIfNeeded, installIfNeeded, root } from './steps.mjs';

installIfNeeded();
buildIfNeeded();
await import(pathToFileURL(path.join(root, 'bin', 'pantry-signals.cjs')).href);
