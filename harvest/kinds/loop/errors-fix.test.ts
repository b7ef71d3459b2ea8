import { expect, it } from 'vitest';
import { recoveryFrom } from './errors-fix';
import { describeFixes } from './errors-wording';

const failing = { type: 'command', subject: 'make verify', failed: true, signature: 'the error' };
const passed = (subject: string) => ({ type: 'command', subject, failed: false });
const recoveryBy = (command: string) => recoveryFrom(failing, 'the error', [passed(command), passed(failing.subject)]);

it.each([
  'pip install pytest',
  'npm install -D vitest',
  'npm run test:setup',
  'createdb test',
  'lsof -ti :3000 | xargs kill -9',
  'find . -name __pycache__ -delete',
])('"%s" is a fix', (command) => {
  expect(recoveryBy(command)).toMatchObject({ fixes: [{ how: 'prepare', added: command }] });
});

it.each(['npx vitest', 'npm run lint:css', 'git add .', 'find src | xargs grep todo', 'cat log | tail'])(
  '"%s" is not a fix',
  (command) => {
    expect(recoveryBy(command)?.fixes).toEqual([]);
  },
);

it.each([
  ['wrap bun run test', "unrecognized subcommand 'bun'", 'bun run test | tail', 'drop `wrap` before `bun`'],
  ['python a.py', 'python: command not found', 'python3 a.py', 'use `python3` instead of `python`'],
  ['pytest -q', 'No module named app', 'uv run pytest -q', 'put `uv run` before `pytest`'],
  ['timeout 9 make', 'command not found: timeout', 'make', 'run the command without `timeout`'],
  ['gh pr diff 7 --stat', 'unknown flag: --stat', 'gh pr diff 7', 'drop `--stat` from `gh pr diff`'],
  ['npm run unit', 'Missing script: "unit"', 'npm run test', 'use `test` instead of `unit` with `npm run`'],
  ['cd web && make', 'cd: web: No such file or directory', 'cd /shop/web && make', 'give it an absolute path'],
  ['wrap bun run test', "unrecognized subcommand 'bun'", 'wrap git status', undefined],
  ['pytest', 'pytest: command not found', 'pip install pytest', undefined],
  ['latex a.tex', 'latex: command not found', 'open a.tex', undefined],
])('after "%s" failed with "%s", "%s" says: %s', (subject, error, next, fix) => {
  const recovery = recoveryFrom({ ...failing, subject }, error, [passed(next)]);
  expect(recovery ? describeFixes(recovery.fixes) : undefined).toBe(fix);
});
