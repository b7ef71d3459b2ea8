import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Happening, ScriptedSession } from '@/lib/harness/store';
import { snapshotOf } from '../support/sample-stores';
import { StoreReading } from '../support/store-reading';
import { isRecorded, START, sessionOf, stores } from './stores';

const RUNS = { seed: 20260301, numRuns: 20 };

const EVERYTHING: Happening[] = [
  { type: 'prompt', form: 'prompt', text: 'update the changelog' },
  { type: 'edit', path: '/home/dev/my-shop/CHANGELOG.md' },
  { type: 'command', command: 'npm run lint', failed: false },
  { type: 'command', command: 'npm test', failed: true, output: '1 failing' },
  { type: 'denial', by: 'hook', tool: 'write', reason: 'No definition of done yet' },
  { type: 'denial', by: 'owner', tool: 'write', reason: '' },
  { type: 'prompt', form: 'feedback', text: 'no, put it in cart.js' },
  { type: 'interrupt' },
  { type: 'skill', by: 'agent', name: 'release' },
  { type: 'skill', by: 'owner', name: 'tidy' },
  { type: 'prompt', form: 'command', text: '!git status' },
];

function scripted(id: string, happenings: Happening[]): ScriptedSession {
  const steps = happenings.map((happening, place) => ({ ...happening, at: START + place * 1000 }));
  return { id, cwd: '/home/dev/my-shop', model: 'model-1', steps };
}

/** What every harness records. Some do not name a refused tool, or tell feedback from a prompt. */
function gist(happening: Happening): object {
  const { tool: _tool, form: _form, ...rest } = { tool: '', form: '', ...happening };
  return rest;
}

// Any characters at all, between two words: a prompt is trimmed, and its first character can make it a command.
const anyText = fc.string({ unit: 'binary', maxLength: 40 }).map((middle) => `fix ${middle} now`);
const anyPrompt = anyText.map((text): Happening => ({ type: 'prompt', form: 'prompt', text }));
const anySteps = fc.array(fc.oneof(anyPrompt, fc.constantFrom(...EVERYTHING)), { minLength: 1, maxLength: 12 });

describe.each(stores)('$id', ({ id, store }) => {
  async function readingOf(...sessions: ScriptedSession[]) {
    const reading = new StoreReading(store);
    for (const session of sessions) await store.write(reading.root, session);
    return reading.read();
  }

  test('reads back every kind of happening that it records, each at its own time', async () => {
    const session = scripted('one', EVERYTHING);
    const reading = await readingOf(session);
    for (const { at, ...happening } of session.steps.filter((step) => isRecorded(id, step)))
      expect(reading.entries).toContainEqual(expect.objectContaining({ session: 'one', at, ...gist(happening) }));
    expect(reading.sessions.get('one')).toMatchObject({ cwd: '/home/dev/my-shop', model: 'model-1' });
    expect(reading.sessions.get('one')?.scripted).toBeFalsy();
    expect(reading.sessions.get('one')?.parent).toBeUndefined();
    expect(reading.problems).toEqual([]);
  });

  test('finds nothing, and no problem, where the harness was never used', () => {
    expect(store.discover(new StoreReading(store).root)).toEqual({ sources: [], problems: [] });
  });

  test('watches the folder that a new session lands in', async () => {
    const { root } = new StoreReading(store);
    const file = await store.write(root, sessionOf('one', ['hello']));
    const levelsBelow = (folder: string) => file.slice(folder.length).split(/[\\/]/).length - 2;
    const watchers = store
      .watched(root)
      .filter(({ folder, depth }) => file.startsWith(folder) && levelsBelow(folder) <= depth);
    expect(watchers).not.toEqual([]);
  });

  test('leaves the store as it was, and keeps no text in its cursors', async () => {
    const reading = new StoreReading(store);
    await store.write(reading.root, scripted('one', EVERYTHING));
    const before = snapshotOf(reading.root);
    await reading.read();
    expect(snapshotOf(reading.root)).toEqual(before);
    expect(JSON.stringify([...reading.cursors.values()])).not.toMatch(/changelog|npm|failing|cart\.js|of done/i);
  });

  test('does not read an untouched session again', async () => {
    const reading = await readingOf(scripted('one', EVERYTHING));
    await store.write(reading.root, sessionOf('two', ['hello']));
    expect((await reading.read()).reported).toBe(1);
  });

  test('starts over from a cursor that it does not understand', async () => {
    const reading = new StoreReading(store);
    reading.cursors.set(await store.write(reading.root, sessionOf('one', ['hello'])), { offset: 'far', state: 7 });
    expect((await reading.read()).prompts()).toEqual(['hello']);
  });

  test('keeps any text as typed, and the same words in two sessions apart', async () => {
    const keepsText = async (texts: string[]) => {
      const reading = await readingOf(sessionOf('same-prefix-1', texts), sessionOf('same-prefix-2', texts));
      expect([reading.prompts('same-prefix-1'), reading.prompts('same-prefix-2')]).toEqual([texts, texts]);
    };
    const examples: [string[]][] = [[['one\u2028line', 'again', 'again', 'a "quoted" \\ and <b>bold</b>\n\tpart']]];
    await fc.assert(fc.asyncProperty(fc.array(anyText, { minLength: 1, maxLength: 5 }), keepsText), {
      ...RUNS,
      examples,
    });
  });

  test('reads a growing session as it reads the finished one', async () => {
    const growsAlike = async (steps: Happening[], pauses: number[]) => {
      const reading = new StoreReading(store);
      for (const length of [...pauses.sort((a, b) => a - b), steps.length]) {
        await store.write(reading.root, scripted('one', steps.slice(0, length)));
        await reading.read();
      }
      expect(reading.entries).toEqual((await readingOf(scripted('one', steps))).entries);
    };
    const anyPauses = fc.array(fc.integer({ min: 1, max: 12 }), { maxLength: 3 });
    await fc.assert(fc.asyncProperty(anySteps, anyPauses, growsAlike), RUNS);
  });

  test('gives the same entries for a store that was moved', async () => {
    const original = await readingOf(scripted('one', EVERYTHING));
    const moved = new StoreReading(store);
    fs.cpSync(original.root, moved.root, { recursive: true });
    expect((await moved.read()).entries).toEqual(original.entries);
  });
});
