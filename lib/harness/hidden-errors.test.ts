import { expect, test } from 'vitest';
import { hiddenError } from './hidden-errors';

test.each([
  ['wrap bun test 2>&1 | tail -5', "error: unrecognized subcommand 'bun'\n\nUsage: wrap <COMMAND>\n\nTry --help.\nBye"],
  ['python a.py; echo done', 'bash: line 1: python: command not found\ndone'],
  ['latex a.tex 2>&1 | tail', '(eval):1: command not found: latex'],
  ['python3 a.py 2>&1 | tail', "Traceback (most recent call last):\nModuleNotFoundError: No module named 'app'"],
  ['python3 -m pytest 2>&1 | tail', '/usr/bin/python3: No module named pytest'],
  ['go test ./... | tail -3', 'FAIL\tshop/cart\t0.01s\nFAIL'],
  ['pytest -q | tail -1', '2 failed, 40 passed in 3.1s'],
  ['bun run lint 2>&1 | grep error', 'error: script "lint" exited with code 1'],
])('"%s" failed, by its output', (line, output) => {
  expect(output).toContain(hiddenError(line, output));
});

test.each([
  ['python a.py', 'python: command not found'],
  ['cat build.log | tail', 'bash: python: command not found\nerror: script "build" exited with code 1'],
  ['bun test 2>&1 | tail', 'error: Database connection failed\n\n 40 pass\n 0 fail\n 90 expect() calls\nRan 40 tests'],
  ['bun test 2>&1 | grep error', 'error: Database connection failed'],
  ['pytest -q | tail -1', '0 failed, 40 passed'],
])('"%s" did not', (line, output) => {
  expect(hiddenError(line, output)).toBeUndefined();
});
