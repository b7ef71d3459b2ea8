import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY } from '@/lib/base/time';
import { timelineOf } from './timeline';

const WEDNESDAY = Date.parse('2026-03-11T12:00:00Z');

it('counts by week, ending with this one', () => {
  const { bars } = timelineOf([WEDNESDAY - 8 * DAY, WEDNESDAY - 7 * DAY, WEDNESDAY], WEDNESDAY);
  expect(bars.map(({ count }) => count)).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 1]);
});

it('shows every sighting in at most 26 bars, however old or far ahead', () => {
  const times = fc.array(fc.integer({ min: 0, max: WEDNESDAY + 400 * DAY }));
  const showsAll = (sightings: number[]) => {
    const { bars } = timelineOf(sightings, WEDNESDAY);
    return bars.length <= 26 && bars.reduce((sum, { count }) => sum + count, 0) === sightings.length;
  };
  fc.assert(fc.property(times, showsAll), { seed: 1 });
});
