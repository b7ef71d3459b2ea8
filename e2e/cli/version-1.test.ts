import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder, nthRequest, Timeline } from '../support/timeline';

// Written by the first release, and never made again. `db/` has that release's index.
const FIXTURE = path.join(import.meta.dirname, '..', 'fixtures', 'v1');

function restored(): Timeline {
  const timeline = new Timeline();
  const { sandbox, project } = timeline;
  const root = JSON.stringify(sandbox.root).slice(1, -1);
  for (const [folder, target] of [
    ['data', sandbox.home],
    ['shop', project],
  ]) {
    for (const [name, text] of Object.entries(filesUnder(path.join(FIXTURE, folder))))
      sandbox.write(path.join(target, name), text.replaceAll('{root}', root));
  }
  fs.copyFileSync(path.join(FIXTURE, 'connection.json'), path.join(project, '.git', 'pantry-signals.json'));
  return timeline;
}

test('a record of version 1 opens whole, and takes more', async () => {
  const timeline = restored();
  const json = (...args: string[]) => timeline.sandbox.json(args, { cwd: timeline.project });
  expect(json('harvest').problems).toEqual([]);

  expect(json('proposals', '--all').sort((a, b) => a.id.localeCompare(b.id))).toMatchObject([
    { id: 'routine-3137da77', project: timeline.project, sessions: 3 },
    { id: 'routine-38acda8a', project: '/srv/blog', status: 'open', daysLeft: 14 },
    { id: 'routine-7e6f67d5', status: 'edited', title: 'Rebuild the invoice index', appliedAt: expect.any(String) },
    { id: 'routine-b37d112e', project: null, sessions: 4 },
    { id: 'routine-b64cb4f8', project: timeline.project, sessions: 3 },
  ]);
  expect(json('scores').slice(0, 2)).toMatchObject([
    { edited: 1, rejected: 1, signals: 16, sessions: 16 },
    { kind: 'loop', signals: 1 },
  ]);
  expect(json('tune').kinds[1].nextTuning).toMatchObject({ threshold: 4 });
  expect(json('lessons')).toMatchObject([{ id: 'K-0001', status: 'guess', text: 'Prices are whole cents.' }]);
  expect(json('task', 'list')).toMatchObject([{ contract: { goal: 'Round prices', checks: ['git --version'] } }]);
  expect(json('apply', 'routine-7e6f67d5', '--undo').files).toHaveLength(1);

  expect(await timeline.propose(nthRequest(1))).toMatchObject({ status: 'rejected', sessions: 6 });
});
