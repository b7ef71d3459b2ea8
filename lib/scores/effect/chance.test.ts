import { expect, test } from 'vitest';
import { chanceOfSoFew, isBetter } from './chance';

test('gives the figures of the tea-tasting experiment', () => {
  expect(chanceOfSoFew({ bad: 4, of: 4 }, { bad: 0, of: 4 })).toBeCloseTo(1 / 70, 10);
  expect(chanceOfSoFew({ bad: 3, of: 4 }, { bad: 1, of: 4 })).toBeCloseTo(17 / 70, 10);
  expect(chanceOfSoFew({ bad: 0, of: 0 }, { bad: 0, of: 9 })).toBeCloseTo(1, 10);
});

test.each([0.1, 0.3, 0.5, 0.8])('credits under 5%% of changes that leave a rate of %d as it was', (rate) => {
  const odds = (of: number) =>
    Array.from({ length: of }).reduce<number[]>(
      (by) => [...by, 0].map((same, bad) => same * (1 - rate) + (by[bad - 1] ?? 0) * rate),
      [1],
    );
  const credited = odds(10).flatMap((earlier, before) =>
    odds(30).map((later, after) => (isBetter({ bad: before, of: 10 }, { bad: after, of: 30 }) ? earlier * later : 0)),
  );
  expect(credited.reduce((sum, part) => sum + part)).toBeLessThan(0.05);
});
