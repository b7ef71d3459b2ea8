import fs from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { COMMAND_GROUPS } from '@/cli/command-table';
import { nthRequest, Timeline } from '../support/timeline';

const REQUEST = 'Regenerate the GraphQL types';

let timeline: Timeline;
let id: string;
beforeEach(async () => {
  timeline = new Timeline();
  ({ id } = await timeline.propose(REQUEST));
});

const run = (...args: string[]) => timeline.sandbox.run(args);
const json = (...args: string[]) => timeline.sandbox.json(args);
const events = () => json('outcomes').map(({ event }) => event);

test('a proposal goes from the list to a verdict and a score', () => {
  const evidence = Array(3).fill({
    session: expect.any(String),
    harness: expect.any(String),
    at: expect.any(String),
    quote: REQUEST,
  });
  expect(json('proposals')).toMatchObject([
    {
      id,
      kind: 'routine',
      status: 'open',
      title: REQUEST,
      project: timeline.project,
      sessions: 3,
      evidence,
      effect: null,
    },
  ]);
  expect(run('prompt', id).stdout).toContain(REQUEST);
  expect(run('verdict', id, 'accept', '--title', 'Run codegen').stdout).toContain('"Run codegen" is edited');
  expect(json('proposals')).toEqual([]);
  expect(json('proposals', '--all')).toMatchObject([{ status: 'edited', effect: { state: 'not-applied' } }]);
  expect(json('scores')[0]).toMatchObject({
    kind: 'routine',
    edited: 1,
    precision: 1,
    signals: 3,
    sessions: 3,
    fireRate: 1,
    state: 'ok',
  });
  expect(run('scores').stdout).toContain('100% (1 of 1; likely 21% to 100%)');
});

test.each(['proposals', 'digest'])('%s starts the 14 days, but not with --json', (command) => {
  json(command);
  expect(events()).toEqual([]);
  expect(run(command).stdout).toContain(REQUEST);
  run(command);
  expect(events()).toEqual(['shown']);
});

test('proposals fits a screen and starts the days of no more, and show gives the rest', async () => {
  for (let n = 0; n < 13; n++) await timeline.repeat(3, [nthRequest(n)]);
  await timeline.harvest();
  const { stdout } = run('proposals');
  expect(stdout.trimEnd().split('\n')).toHaveLength(23);
  expect(stdout).toMatch(/typed in 3 sessions[\s\S]*^4 more.*\nA thin draft .* pantry-signals refine$/m);
  expect(events()).toHaveLength(10);
  expect(run('show', id).stdout).toMatch(
    /typed in 3 sessions[\s\S]*×3 +"Regenerate[\s\S]*^Draft: A new skill\n +# Regenerate[\s\S]*^Next: pantry-signals refine /m,
  );
  expect(json('show', id)).toMatchObject({ id, cost: { turns: 3 }, evidence: { length: 3 } });
});

test('a snooze runs out, and the days go on from where they stood', () => {
  run('proposals');
  timeline.goTo(4);
  run('verdict', id, 'snooze');
  timeline.goTo(10.9);
  expect(json('status').open).toBe(0);
  timeline.goTo(11);
  expect(json('status').open).toBe(1);
  expect(json('show', id)).toMatchObject({ status: 'open', snoozedUntil: null, daysLeft: 10 });
});

// Los Angeles moves its clocks on the Sunday in between.
test.each([
  ['Pacific/Auckland', '2026-03-08T11:00:00Z'],
  ['America/Los_Angeles', '2026-03-09T07:00:00Z'],
])('in %s a tuning takes effect as Monday begins there', async (TZ, monday) => {
  const { sandbox } = timeline;
  const proposedAt = (time: number) => {
    sandbox.setNow(time);
    return JSON.parse(sandbox.run(['harvest', '--json'], { env: { TZ } }).stdout).proposals;
  };
  timeline.goTo(2);
  sandbox.run(['tune', 'routine', '--sessions', '4'], { env: { TZ } });
  await timeline.repeat(3, [nthRequest(0)]);
  expect(proposedAt(Date.parse(monday) - 1000)).toBe(1);
  await timeline.repeat(3, [nthRequest(1)]);
  expect(proposedAt(Date.parse(monday))).toBe(0);
  await timeline.session([nthRequest(1)]);
  expect(proposedAt(Date.parse(monday))).toBe(1);
});

test('apply only shows the diff until it gets a yes', () => {
  const [{ file }] = json('apply', id).files;
  expect(run('apply', id).stdout).toMatch(/^\+name: [\s\S]*Nothing was written/m);
  expect([fs.existsSync(file), events()]).toEqual([false, []]);
  run('apply', id, '--yes');
  expect([fs.existsSync(file), events()]).toEqual([true, ['accepted', 'applied']]);
  expect(run('apply', id, '--undo').stdout).toContain(`Removed ${file}`);
  expect([fs.existsSync(file), json('proposals')[0].status]).toEqual([false, 'open']);
});

test('a refusal exits with 1 and wrong usage with 2, each with its cause and nothing on stdout', () => {
  const failure = (status: number, cause: string) => ({ status, stdout: '', stderr: expect.stringContaining(cause) });
  expect(run('verdict', 'nope', 'accept')).toEqual(failure(1, 'no proposal "nope"'));
  expect(JSON.parse(run('prompt', 'nope', '--json').stdout)).toMatchObject({ error: { code: 'not-found' } });
  expect(run('verdict', id, 'maybe')).toEqual(failure(2, 'accept, reject'));
  expect(run('verdict', id, 'accept', '--days', '3')).toEqual(failure(2, '"snooze"'));
  expect(run('verdict', id, 'undo', '--title', 'New')).toEqual(failure(2, '"accept"'));
  expect(run('scores', '--by', 'colour')).toEqual(failure(2, 'project, harness'));
  expect(run('tune', 'routine', '--sessions', '2')).toEqual(failure(2, 'never fewer'));
  expect(run('harvets')).toEqual(failure(2, 'harvest'));
});

test('status gives the count, or says that it is unknown', () => {
  expect(run('status').stdout).toBe('Signals: 1 open, 3 logged this week → pantry-signals serve\n');
  timeline.sandbox.write('.pantry-signals/config.json', '{\n"deny": [}');
  expect(run('status')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('unknown'),
    stderr: expect.stringContaining('config.json, line 2'),
  });
});

test('every command has help', () => {
  for (const name of Object.values(COMMAND_GROUPS).flatMap(Object.keys)) {
    expect(run(name, '--help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`Usage: pantry-signals ${name}`),
    });
  }
});
