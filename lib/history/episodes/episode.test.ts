import { expect, test } from 'vitest';
import { ran, TypedHistory } from '@/e2e/support/typed-history';
import { activeMinutes } from './episode';
import { editsBefore, readEpisode } from './read';

const START = Date.parse('2026-03-01T09:00:00Z');
const moment = (second: number) => ({ harness: 'any', session: 's0', at: START + second * 1000 });

test('an episode runs from its prompt to the next', () => {
  const { db } = new TypedHistory([['first', ran('make', true), { type: 'edit', path: 'a.ts' }, 'second', ran('ls')]]);
  expect(readEpisode(db, moment(0))).toMatchObject({
    prompt: { text: 'first' },
    events: [{ subject: 'make', failed: true }, { subject: 'a.ts' }],
    next: { text: 'second' },
  });
  expect(readEpisode(db, moment(3))).toMatchObject({ events: [{ subject: 'ls', failed: false }], next: null });
  expect(readEpisode(db, moment(1))).toBeNull();
  expect([editsBefore(db, moment(0)), editsBefore(db, moment(3))]).toEqual([[], ['a.ts']]);
});

test('an idle hour counts as five minutes', () => {
  expect(activeMinutes([0, 2, 62, 63].map((minute) => minute * 60_000))).toBe(8);
});
