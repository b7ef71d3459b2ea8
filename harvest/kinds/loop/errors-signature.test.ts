import { describe, expect, it } from 'vitest';
import { matcherOf } from '@/lib/lessons/fire/match';
import { signatureOf, tellingLine, triggerFor } from './errors-signature';

const signatureIn = (output: string) => signatureOf(tellingLine(output) ?? '');

describe("an error's signature", () => {
  it.each<[trigger: string, output: (n: number) => string]>([
    [
      "Error: Cannot find module '*client.js'",
      (n) =>
        `Exit code 1\nnode:internal/modules/cjs/loader:1210\n  throw err;\n  ^\n\nError: Cannot find module '/tmp/w${n}/gen/client.js'\n    at run (x.js:${n}:1)`,
    ],
    [
      "ModuleNotFoundError: No module named 'yaml'",
      (n) =>
        `Traceback (most recent call last):\n  File "a.py", line ${n}\n    raise ValueError("Error: no")\nModuleNotFoundError: No module named 'yaml'`,
    ],
    [
      'python: command not found',
      (n) => (n === 1 ? 'bash: line 1: python: command not found' : '/bin/sh: 1: python: command not found'),
    ],
    [
      'Error: connect ECONNREFUSED 127.0.0.1:5432',
      (n) => `FAIL a${n}.test.ts\n\u001b[31mError: connect ECONNREFUSED 127.0.0.1:5432\u001b[0m\nTests: ${n} failed`,
    ],
    [
      'Error: listen EADDRINUSE: address already in use',
      (n) => `Error: listen EADDRINUSE: address already in use :::300${n}`,
    ],
    [
      "error TS2307: Cannot find module '@app/db'.",
      (n) => `src/f${n}.ts(${n},8): error TS2307: Cannot find module '@app/db'.`,
    ],
    [
      'fatal: lock * is held by process * (waited *)',
      (n) => `2026-03-0${n}T10:00:00Z fatal: lock 3fa9c0${n}e is held by process 41${n} (waited ${n}.5s)`,
    ],
    [
      'npm ERR! ERESOLVE unable to resolve dependency tree',
      () => 'npm ERR! code ERESOLVE\nnpm ERR! ERESOLVE unable to resolve dependency tree',
    ],
    ['connect ECONNREFUSED 127.0.0.1:5432', () => 'connect ECONNREFUSED 127.0.0.1:5432'],
    [
      'database is locked',
      () => 'Exit code 1\n\n> app@1.0.0 test\n> node test.js\n\ndatabase is locked\nnpm error code 1',
    ],
    ['错误：无法连接到数据库', () => '错误：无法连接到数据库'],
  ])('is "%s" in every session, and matches the next', (trigger, output) => {
    const signatures = [1, 2, 3].flatMap((n) => signatureIn(output(n)) ?? []);
    expect(new Set(signatures.map(({ key }) => key)).size).toBe(1);
    expect(triggerFor(signatures)).toBe(trigger);
    expect(matcherOf([{ on: 'error', match: trigger }])({ on: 'error', text: output(4) })).toBe(true);
  });

  it.each([
    'Exit code 1',
    'Error: Process completed with exit code 2.',
    ' ELIFECYCLE  Command failed with exit code 1.',
    'make: *** [Makefile:4: all] Error 1',
    'FAIL src/a.test.ts\nAssertionError: expected 1 to be 2\nTests: 1 failed, 3 passed',
    '● sums\n  expect(received).toBe(expected)\nError: something else as well',
    'E       assert 1 == 2\nFAILED tests/test_a.py::test_sum',
    '--- FAIL: TestSum (0.00s)\n    sum_test.go:9: invalid sum returned here',
    '✖ 3 problems (3 errors, 0 warnings)',
    'Error: failed',
    '  if (!user) throw new Error("the user is missing");',
    'Command timed out after 2m 0s',
  ])('is not found in %j', (output) => {
    expect(signatureIn(output)).toBeNull();
  });
});
