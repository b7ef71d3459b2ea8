import { expect, it } from 'vitest';
import { recoveryFrom } from './errors-fix';

const failing = { type: 'command', subject: 'make verify', failed: true, signature: 'the error' };
const passed = (subject: string) => ({ type: 'command', subject, failed: false });
const recoveryBy = (command: string) => recoveryFrom(failing, [passed(command), passed(failing.subject)]);

it.each([
  'pip install pytest',
  'npm install -D vitest',
  'npm run test:setup',
  'createdb test',
  'lsof -ti :3000 | xargs kill -9',
  'find . -name __pycache__ -delete',
])('"%s" is a fix', (command) => {
  expect(recoveryBy(command)).toMatchObject({ isProven: true, fixes: [{ how: 'run', text: command }] });
});

it.each(['npx vitest', 'npm run lint:css', 'git add .', 'find src | xargs grep todo', 'cat log | tail'])(
  '"%s" is not a fix',
  (command) => {
    expect(recoveryBy(command)).toBeNull();
  },
);
