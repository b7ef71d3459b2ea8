// Runs before every test file: it gets a home and a temporary folder of its own, removed afterwards.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { throwAwayEnvironment } from './environment';

const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pantry-test-')));
const environment = { ...throwAwayEnvironment(folder), TMPDIR: folder, TEMP: folder, TMP: folder };

for (const name of Object.keys(process.env)) if (!/^(VITEST|NODE_ENV)/.test(name)) delete process.env[name];
Object.assign(process.env, environment);

// Windows does not remove a database that is open, as every test's index still is.
if (process.platform !== 'win32') afterAll(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
