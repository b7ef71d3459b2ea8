// What every adapter's hooks must do. Each adapter's test supplies a driver that speaks its harness's wire format,
// with recorded payloads, to the real hook processes.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import type { Reply } from '@/lib/harness/wire';
import { Workplace } from './workplace';

/** Each call plays one moment of a session, and gives what the harness would make of the answer. */
export interface Driver {
  start(session: string): Promise<Reply>;
  prompt(session: string, text: string): Promise<Reply>;
  edit(session: string, file: string): Promise<Reply>;
  childEdit(parent: string, file: string): Promise<Reply>;
  read(session: string, file: string): Promise<Reply>;
  shell(session: string, command: string): Promise<Reply>;
  fail(session: string, output: string): Promise<Reply>;
  close(session: string): Promise<unknown>;
}

interface SharedOutput {
  systemMessage?: string;
  hookSpecificOutput?: Record<string, string>;
}

const environmentOf = (env: Record<string, string | undefined>) => env as NodeJS.ProcessEnv;

/** A payload from the adapter's `fixtures/hooks`, moved into this project. */
export function recorded(testFolder: string, name: string, place: Workplace) {
  const text = fs.readFileSync(path.join(testFolder, 'fixtures', 'hooks', `${name}.json`), 'utf8');
  const escaped = (folder: string) => JSON.stringify(folder).slice(1, -1);
  return JSON.parse(
    text.replaceAll('/home/dev/shop', escaped(place.project)).replaceAll('/home/dev', escaped(place.sandbox.userHome)),
  );
}

/** Runs the commands that a settings file registers for the payload's event and tool, as a harness does. */
export function runRegistered(place: Workplace, settings: string, payload: Record<string, string>, env = {}) {
  const groups: { matcher?: string; hooks: { command: string }[] }[] = JSON.parse(fs.readFileSync(settings, 'utf8'))
    .hooks[payload.hook_event_name ?? ''];
  const commands = groups
    .filter(({ matcher = '.*' }) => new RegExp(`^(${matcher})$`).test(payload.tool_name ?? ''))
    .flatMap(({ hooks }) => hooks);
  expect(commands.length).toBeLessThanOrEqual(1);
  if (!commands[0]) return {};
  const { HOME, PATH } = place.sandbox.env;
  const options = {
    shell: true,
    cwd: place.project,
    env: environmentOf({ HOME, PATH, ...env }),
    input: JSON.stringify(payload),
  };
  const { status, stdout, stderr } = spawnSync(commands[0].command, { ...options, encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout || '{}');
}

/** Reads the output that several harnesses share. */
export function sharedReply({ systemMessage, hookSpecificOutput = {}, ...unknown }: SharedOutput): Reply {
  const { additionalContext, permissionDecision, permissionDecisionReason } = hookSpecificOutput;
  expect(unknown).toEqual({});
  return {
    notice: systemMessage,
    context: additionalContext,
    denial: permissionDecision === 'deny' ? permissionDecisionReason : undefined,
  };
}

export function describeHookContract(harness: string, drive: (place: Workplace) => Driver | Promise<Driver>): void {
  describe(`the hooks of ${harness}`, () => {
    let place: Workplace;
    let driver: Driver;
    const file = () => place.path('src/coupon.js');

    beforeAll(async () => {
      place = new Workplace();
      place.init('--harness', harness);
      driver = await drive(place);
    });

    test('a session starts with one line for the owner, and nothing for the model', async () => {
      expect(await driver.start('starts')).toEqual({
        notice: 'Signals: 0 open, 0 logged this week → pantry-signals serve',
      });
    });

    test('edits are refused until the command in the instruction has been run', async () => {
      const { context = '' } = await driver.prompt('gated', 'Add coupons');
      expect(context).toContain('agree a definition of done');
      expect((await driver.read('gated', file())).denial).toBeUndefined();
      expect((await driver.shell('gated', 'git status 2>&1 | head')).denial).toBeUndefined();
      expect(place.plans()).toEqual([]);

      expect((await driver.edit('gated', file())).denial).toContain('no definition of done');
      expect((await driver.shell('gated', 'echo hi > notes.txt')).denial).toContain('no definition of done');
      expect((await driver.childEdit('gated', file())).denial).toContain('--session gated ');
      expect(place.plans()).toHaveLength(1);

      await driver.prompt('gated', 'Yes, percentages only');
      const command = `${/run: (.*?) --goal/.exec(context)?.[1]} --goal "Coupons work"`;
      expect(
        spawnSync(command, { shell: true, cwd: place.project, env: environmentOf(place.sandbox.env) }).status,
      ).toBe(0);
      expect(place.read(`plans/${place.plans()[0]}`)).toContain('agreement: agreed');
      expect((await driver.edit('gated', file())).denial).toBeUndefined();
      expect((await driver.childEdit('gated', file())).denial).toBeUndefined();
      expect((await driver.edit('another', file())).denial).toBeDefined();
    });

    test('the skip phrase lets an edit through, and is logged', async () => {
      await driver.prompt('skips', 'Fix the typo, just do it');
      expect((await driver.edit('skips', file())).denial).toBeUndefined();
      expect(place.signals()).toMatchObject([{ kind: 'loop', session: 'skips', harness, source: 'hook' }]);
    });

    test('a lesson reaches the model on its error, once', async () => {
      place.lesson('K-0001', { errors: ['no such table'] }, 'Run the migrations first.');
      expect((await driver.fail('errs', 'Error: no such table: carts')).context).toContain(
        '[K-0001] Run the migrations',
      );
      expect((await driver.fail('errs', 'Error: no such table: carts')).context).toBeUndefined();
    });

    test('a harvest runs after the close', async () => {
      const steps = [{ at: Date.now(), type: 'prompt', form: 'prompt', text: 'What is left?' } as const];
      await place.sandbox.writeSession({ id: 'closes', cwd: place.project, steps }, harness);
      await driver.prompt('closes', 'What is left?');
      await driver.close('closes');
      const seen = path.join(place.sandbox.home, 'sessions.jsonl');
      await vi.waitFor(() => expect(fs.readFileSync(seen, 'utf8')).toContain('closes'), {
        timeout: 60_000,
        interval: 200,
      });
      place.sandbox.json(['harvest']);
    });

    test('doctor finds no fault, and knows what has fired', () => {
      const { findings } = place.sandbox.json<{ findings: { lastFired?: string }[] }>(['doctor'], {
        cwd: place.project,
      });
      expect(findings.filter(({ lastFired }) => lastFired).length).toBeGreaterThanOrEqual(5);
      expect(findings).toContainEqual(expect.objectContaining({ subject: 'hook errors', status: 'ok' }));
    });

    test('with the data folder gone, edits go through in silence', async () => {
      fs.renameSync(place.sandbox.home, `${place.sandbox.home}-gone`);
      expect(await driver.edit('orphaned', file())).toEqual({});
    });
  });
}
