import { expect, test } from 'vitest';
import { Workplace } from '@/e2e/support/workplace';

const shell = (command: string) => ({ type: 'shell', command }) as const;

test('a prompt, a file and a command each bring their lesson, with the gate off too', async () => {
  const place = new Workplace().optIn({ gate: false });
  place.lesson('K-0001', { topics: ['coupon'] }, 'Coupons never stack.');
  place.lesson('K-0002', { files: ['src/*.js'] }, 'These are generated.');
  place.lesson('K-0003', { commands: ['npm publish'] }, 'Tag first.');
  expect((await place.say('Add a coupon')).context).toContain('K-0001');
  expect((await place.play({ type: 'before-tool', action: shell('sed -n 1,9p src/a.js') })).context).toContain(
    'K-0002',
  );
  expect((await place.play({ type: 'before-tool', action: shell('npm publish') })).context).toContain('K-0003');
});

test('a refused edit does not use up its lesson', async () => {
  const place = new Workplace().optIn();
  place.lesson('K-0001', { files: ['a.js'] }, 'This is generated.');
  const edit = () => place.play({ type: 'before-tool', action: { type: 'edit', paths: ['a.js'] } });
  expect(await edit()).not.toHaveProperty('context');
  place.setDone();
  expect((await edit()).context).toContain('K-0001');
});

test('an error counts behind a pipe, and not in a file that is printed', async () => {
  const place = new Workplace().optIn();
  place.lesson('K-0001', { errors: ['no such table'] }, 'Migrate first.');
  const ran = (command: string) =>
    place.play({ type: 'after-tool', action: shell(command), output: 'no such table', failed: false });
  expect(await ran('grep -r table docs')).toEqual({});
  expect((await ran('npm test | tail')).context).toContain('K-0001');
});
