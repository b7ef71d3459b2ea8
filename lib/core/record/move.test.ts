import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { moveRecordFile, planMove } from './move';

const LEDGER = 'signals/2026-01-01-abc.jsonl';
const PLAN = 'plans/chat-2026-01-01-abc.md';

let sandbox: Sandbox;
const at = (file: string) => path.join(sandbox.userHome, file);
const read = (file: string) => fs.readFileSync(at(file), 'utf8');
const record = (name: string) => ({
  project: null,
  signals: at(`${name}/signals`),
  plans: at(`${name}/plans`),
  inRepository: true,
});
const move = () => planMove(record('from'), record('to')).map((one) => moveRecordFile(one));

beforeEach(() => {
  sandbox = new Sandbox();
});

test('logs are united line by line, torn lines included', () => {
  sandbox.write(`to/${LEDGER}`, '{"id":"a"}\r\n{"id":"to');
  sandbox.write(`from/${LEDGER}`, '\uFEFF{"id":"a"}\n{"id":"b"}\n{"id":"fr');
  move();
  expect(read(`to/${LEDGER}`)).toBe('{"id":"a"}\r\n{"id":"to\n{"id":"b"}\n{"id":"fr\n');
  expect(fs.existsSync(at(`from/${LEDGER}`))).toBe(false);
});

test('two versions of a plan both survive', () => {
  sandbox.write(`to/${PLAN}`, 'ours');
  sandbox.write(`from/${PLAN}`, 'theirs');
  const [moved] = move();
  expect([read(`to/${PLAN}`), fs.readFileSync(moved?.to ?? '', 'utf8')]).toEqual(['ours', 'theirs']);
});

test('a copy that was cut short is completed', () => {
  sandbox.write(`to/${PLAN}`, 'done: Cou');
  sandbox.write(`from/${PLAN}`, 'done: Coupons work');
  move();
  expect([fs.readdirSync(at('to/plans')).length, read(`to/${PLAN}`)]).toEqual([1, 'done: Coupons work']);
});

test("proposals move, and files that are not the record's stay", () => {
  sandbox.write('from/plans/proposed/routine-0123abcd.md', 'proposal');
  sandbox.write('from/plans/roadmap.md', 'mine');
  move();
  expect([read('to/plans/proposed/routine-0123abcd.md'), read('from/plans/roadmap.md')]).toEqual(['proposal', 'mine']);
});

test('a record that is a link to the target is not deleted', () => {
  sandbox.write(`to/${LEDGER}`, 'line\n');
  fs.symlinkSync(at('to'), at('from'));
  expect([move(), read(`to/${LEDGER}`)]).toEqual([[], 'line\n']);
});

test.skipIf(process.platform === 'win32')('what is moved into a private folder is private', () => {
  sandbox.write(`from/${LEDGER}`, 'line\n');
  sandbox.write(`from/${PLAN}`, 'plan');
  fs.mkdirSync(at('to'), { mode: 0o700 });
  move();
  const modes = ['signals', LEDGER, 'plans', PLAN].map((name) => fs.statSync(at(`to/${name}`)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o700, 0o600]);
});
