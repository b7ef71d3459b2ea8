import { expect, it } from 'vitest';
import { Workshop } from '@/e2e/support/runs';
import type { Run } from '../state/run';
import { changedChecks } from './check-sources';

const manifest = (scripts: object) => JSON.stringify({ scripts });

it('finds a changed check however the command reaches it', async () => {
  const shop = new Workshop();
  const [test, lint] = ['node ../check.cjs', 'true'];
  shop.commit({ 'package.json': manifest({ test: 'true', lint }), 'web/package.json': manifest({ test }) });
  const run = { project: shop.project, base: { branch: 'main', commit: shop.git('rev-parse', 'HEAD') } } as Run;
  const change = {
    'check.cjs': '',
    'total.txt': '1',
    'package.json': manifest({ pretest: 'echo 42 > total.txt', test: 'true', lint, added: 'true' }),
  };
  shop.commit(change);
  const expected = {
    'sh -ec "node check.cjs"': ['check.cjs'],
    'timeout 60 node check.cjs total.txt': ['check.cjs'],
    '(cd web && true) && node check.cjs': ['check.cjs'],
    'npm --prefix web test': ['check.cjs'],
    'npm test': ['package.json'],
    'npm run lint && npm run added && grep 1 total.txt': [],
  };
  for (const [check, files] of Object.entries(expected))
    expect(await changedChecks(shop.pantry, run, [check], 'HEAD', Object.keys(change)), check).toEqual(files);
});
