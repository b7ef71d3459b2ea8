import { expect, test } from 'vitest';
import { emptyContract } from './contract';
import { filesOutsideScope } from './scope';

const FILES = ['docs/a.md', 'src/db/schema.ts', 'src/app.ts', 'app/[id]/page.tsx', 'web/package.json'];

test.each([
  [{ outOfScope: ['docs'] }, ['docs/a.md']],
  [{ outOfScope: ['./docs/', '*.json'] }, ['docs/a.md', 'web/package.json']],
  [{ outOfScope: ['No changes under src/db/, or to `package.json`.'] }, ['src/db/schema.ts', 'web/package.json']],
  [{ outOfScope: ['app/[id]'] }, ['app/[id]/page.tsx']],
  [{ outOfScope: ['`{docs,src/{db,ui}}/**`'] }, ['docs/a.md', 'src/db/schema.ts']],
  [{ outOfScope: ['docs/{a..c}.md', 'src/{b..z}pp.ts'] }, ['docs/a.md']],
  [{ outOfScope: ['rewriting the docs'] }, []],
  [{ scope: ['src/**', 'app'], outOfScope: ['src/db'] }, ['docs/a.md', 'src/db/schema.ts', 'web/package.json']],
  [{ scope: ['src/**', 'whatever the build needs'] }, []],
])('%j rules out %j', (limits, outside) => {
  expect(filesOutsideScope({ ...emptyContract(), ...limits }, FILES)).toEqual(outside);
});
