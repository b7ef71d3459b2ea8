import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Workplace } from '@/e2e/support/workplace';
import { harvest } from '@/harvest/run/harvest';
import type { Happening } from '@/lib/harness/store';
import { WROTE_PAST_PATTERN } from '@/lib/tasks/gate/texts';

const SINCE = Date.parse('2026-03-01T09:00:00Z');
const ran = (command: string, failed = false): Happening => ({ type: 'command', command, failed, output: 'No.' });
const said = (text: string): Happening => ({ type: 'prompt', form: 'prompt', text });

async function writesPast(place: Workplace) {
  for (let run = 0; run < 2; run++) expect((await harvest(place.sandbox.pantry)).problems).toEqual([]);
  return place
    .signals()
    .filter(({ pattern }) => pattern === WROTE_PAST_PATTERN)
    .map(({ session }) => session);
}

test('a write in a transcript is logged once, and only if the gate should have stopped it', async () => {
  const place = new Workplace().optIn({ since: new Date(SINCE).toISOString() });
  const edit: Happening = { type: 'edit', path: place.path('src/a.js') };
  const sessions: Record<string, Happening[]> = {
    edits: [edit, edit],
    inline: [ran(`python3 -c "open('a.txt', 'w').write('x')"`)],
    'too-early': [ran('echo > a'), ran('pantry-signals task start --goal x')],
    'in-order': [ran('pantry-signals task start --goal x'), edit],
    refused: [ran('echo > a', true)],
    skipped: [said('just do it'), edit],
    elsewhere: [ran('ls > ../list')],
    history: [edit],
  };
  place.setDone('too-early');
  place.setDone('in-order');
  for (const [id, happenings] of Object.entries(sessions)) {
    const start = SINCE + (id === 'history' ? -60_000 : 60_000);
    const steps = [said(`Work on ${id}`), ...happenings].map((step, index) => ({ ...step, at: start + index * 1000 }));
    await place.sandbox.writeSession({ id, cwd: place.project, steps });
  }
  expect(await writesPast(place)).toEqual(['edits', 'inline', 'too-early']);
});

test('a file that changed while a command ran behind the shut gate is a write, and one that changed later is not', async () => {
  const place = new Workplace().optIn();
  const action = { type: 'shell', command: 'make' } as const;
  for (const [index, session] of ['during', 'before'].entries()) {
    place.sandbox.setNow(SINCE - index * 60_000);
    await place.play({ type: 'before-tool', action, session });
    place.sandbox.setNow(SINCE - index * 60_000 + 2000);
    await place.play({ type: 'after-tool', action, output: '', failed: false, session });
  }
  fs.utimesSync(place.write('built.js', 'x'), new Date(SINCE + 1000), new Date(SINCE + 1000));
  expect(await writesPast(place)).toEqual(['during']);
});

test('a command that the owner turned down does not make the work after the gate opened a write', async () => {
  const place = new Workplace().optIn();
  const action = { type: 'shell', command: 'make' } as const;
  place.sandbox.setNow(SINCE);
  await place.play({ type: 'before-tool', action });
  place.setDone();
  fs.utimesSync(place.write('cart.js', 'x'), new Date(SINCE + 1000), new Date(SINCE + 1000));
  place.sandbox.setNow(SINCE + 2000);
  await place.play({ type: 'before-tool', action });
  await place.play({ type: 'after-tool', action, output: '', failed: false });
  expect(await writesPast(place)).toEqual([]);
});
