import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { Workplace } from '@/e2e/support/workplace';
import { errorLog } from '@/lib/hooks/activity';
import { agreementOf, currentSession } from './agreement';
import { stateFile } from './state';

const gated = () => new Workplace().optIn();
const LONG_ASK = `Now build the checkout: ${'payments, refunds and receipts; '.repeat(4)}`;

describe('what the gate refuses', () => {
  test('nothing, in a project that has not opted in', async () => {
    const place = new Workplace();
    expect([await place.play({ type: 'start', source: 'new' }), await place.say('Add coupons')]).toEqual([{}, {}]);
    expect(await place.refusal()).toBeUndefined();
    expect(fs.existsSync(place.sandbox.home)).toBe(false);
  });

  test('an edit inside the project, by whatever path, and none outside it', async () => {
    const place = gated();
    const { root } = place.sandbox;
    fs.symlinkSync(place.project, path.join(root, 'link'));
    place.sandbox.git(place.project, 'worktree', 'add', '--quiet', '../side');
    for (const file of ['../shop/new/a.js', `${root}/link/a.js`, `${root}/side/a.js`, '.pantry-signals.json']) {
      expect(await place.refusal(file), file).toBeDefined();
    }
    for (const file of ['../shop-two/a.js', '~/notes.md']) expect(await place.refusal(file), file).toBeUndefined();
  });

  test('a command that expands past the limit, until there is a definition of done', async () => {
    const place = gated();
    const command = `a=x; ${'a=$a$a; '.repeat(40)}echo hi > a.js`;
    const run = () => place.play({ type: 'before-tool', action: { type: 'shell', command } });
    expect((await run()).denial).toContain('expands to more than 1 million characters');
    place.setDone();
    expect(await run()).toEqual({});
  });

  test("everything but the session's own plan, while done: is empty or a placeholder", async () => {
    const place = gated();
    await place.refusal();
    const [plan] = place.plans();
    expect(await place.refusal(`plans/${plan}`)).toBeUndefined();
    expect(await place.refusal('plans/chat-2026-03-01-other.md')).toBeDefined();
    expect(await place.refusal(`src/${plan}`)).toBeDefined();
    place.setDone('one', 'TODO');
    expect(await place.refusal()).toBeDefined();
    place.setDone();
    expect(await place.refusal()).toBeUndefined();
    place.setDone('one', '');
    expect(await place.refusal()).toBeDefined();
  });

  test('it asks once, and a session of questions leaves nothing in the project', async () => {
    const place = gated();
    expect((await place.say('How do totals work?')).context).toContain('one batch');
    expect(await place.say('And rounding?')).toEqual({});
    expect(place.sandbox.git(place.project, 'status', '--porcelain')).toBe('');
  });
});

describe('the skip phrase', () => {
  test('covers its ask and one-line follow-ups, until a longer prompt', async () => {
    const place = gated();
    expect(await place.say('Fix the typo, just do it')).toEqual({});
    await place.say('and the footer too');
    await place.play({ type: 'start', source: 'compact' });
    expect(await place.refusal()).toBeUndefined();
    expect(await place.refusal('a.js', { session: 'child', parent: 'one' })).toBeUndefined();

    expect((await place.say(LONG_ASK)).context).toContain('agree a definition of done');
    await place.say('and taxes');
    expect(await place.refusal()).toBeDefined();
    await place.say('just do it');
    expect(await place.refusal()).toBeUndefined();
    expect(place.signals()).toMatchObject([{ kind: 'loop', pattern: 'Skipped the definition of done' }]);
  });

  test('ends when the owner takes it back, however briefly', async () => {
    const place = gated();
    await place.say('Fix the typo, just do it');
    await place.say("don't touch the footer");
    expect(await place.refusal()).toBeUndefined();
    expect((await place.say("wait, don't just do it")).context).toContain('agree a definition of done');
    expect(await place.refusal()).toBeDefined();
  });

  test('is the one in the config, and a fork inherits it', async () => {
    const place = gated();
    place.sandbox.configure({ gate: { skipPhrases: ['yolo'] } });
    await place.say('just do it');
    expect(await place.refusal()).toContain('"yolo"');
    await place.say('yolo');
    await place.play({ type: 'start', source: 'fork', session: 'fork' });
    expect(await place.refusal('a.js', { session: 'fork' })).toBeUndefined();
  });
});

describe('whether the finish line was agreed', () => {
  const agreement = (place: Workplace) => agreementOf(place.sandbox.pantry, place.location, 'one');

  test('not when the owner spoke only after it was written, or only a notification came', async () => {
    const place = gated();
    expect(agreement(place)).toBeNull();
    await place.say('Add coupons');
    await place.say('');
    place.setDone();
    await place.say('Looks good');
    expect(agreement(place)).toBe('self-set');
  });

  test('when the owner answered through a question tool', async () => {
    const place = gated();
    await place.say('Add coupons');
    await place.play({ type: 'after-tool', action: { type: 'question' }, output: '', failed: false });
    expect(agreement(place)).toBe('agreed');
  });
});

test("a command's session is the only one active, and is not guessed among two", async () => {
  const place = gated();
  const current = () => currentSession(place.sandbox.pantry, place.location)?.session;
  await place.say('Add coupons');
  await place.refusal('a.js', { session: 'child', parent: 'one' });
  expect(current()).toBe('one');
  await place.say('Add taxes', 'two');
  expect(current()).toBeUndefined();
  place.sandbox.env[place.harness.wire.shell.session[0]] = 'child';
  expect(current()).toBe('one');
});

describe('when the gate cannot read its state', () => {
  const breakages: [string, (place: Workplace) => string][] = [
    ['the config', ({ sandbox }) => sandbox.write(path.join(sandbox.home, 'config.json'), '{"gate": ')],
    ["the project's settings", (place) => place.write('.pantry-signals.json', '{"gate": {"enabled": "no"}}')],
    ['the connection', (place) => place.write('.git/pantry-signals.json', 'x')],
    [
      "the session's state",
      ({ sandbox, project }) => sandbox.write(stateFile({ pantry: sandbox.pantry, project }, 'one'), 'x'),
    ],
    [
      'a plan from a newer release',
      (place) => place.write('plans/chat-2026-03-01-one.md', '---\nv: 99\n---\ndone: All\n'),
    ],
  ];

  test.each(breakages)(
    '%s: edits are refused with the cause and the switch, and the rest goes on',
    async (_, damage) => {
      const place = gated();
      const file = damage(place);
      const reason = await place.refusal();
      for (const part of [file, 'PANTRY_SIGNALS_GATE=off', 'gate.enabled']) expect(reason).toContain(part);
      expect(await place.refusal('a.js', {}, { PANTRY_SIGNALS_GATE: 'off' })).toBeUndefined();
      expect(await place.play({ type: 'before-tool', action: { type: 'shell', command: 'cat a.js' } })).toEqual({});
      expect(await place.say('Add coupons')).toEqual({});
      expect((await place.play({ type: 'start', source: 'new' })).notice).toMatch(/^Signals: unknown/);
      expect(fs.readFileSync(errorLog(place.sandbox.home), 'utf8')).toContain(path.basename(file));
    },
  );

  test("either config key turns it off, though the other's file is broken", async () => {
    const [one, other] = [gated(), gated()];
    breakages[0][1](one);
    one.write('.pantry-signals.json', '{"gate": {"enabled": false}}');
    breakages[1][1](other);
    other.sandbox.configure({ gate: { enabled: false } });
    expect([await one.refusal(), await other.refusal()]).toEqual([undefined, undefined]);
  });
});
