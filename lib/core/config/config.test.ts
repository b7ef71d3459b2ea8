import { expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { readText } from '@/lib/base/files/text';
import { setKindEnabled } from '@/lib/signals/kinds/enable';
import { configFile, loadConfig } from './config';

const CLEAN = '{\n  "deny": ["Initech"],\n  "gate": { "enabled": false }\n}\n';

function saved(content: string | Buffer): Sandbox {
  const sandbox = new Sandbox();
  sandbox.write(configFile(sandbox.home), content);
  return sandbox;
}

test('a config saved as UTF-16 is an error that names the cause, and never the defaults', () => {
  const { home } = saved(Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'));
  expect(() => loadConfig(home)).toThrow('config.json is not UTF-8 text. Save it as UTF-8.');
});

test.each([
  ['a byte order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['comments and trailing commas', '// mine\n{ "deny": ["Initech",], /* off */ "gate": { "enabled": false, }, }'],
  ['other letter case and blank lines', '\n\n{ "Deny": ["Initech"],\n\n"GATE": { "Enabled": false } }'],
])('a config with %s reads as the clean one does', (_, content) => {
  expect(loadConfig(saved(content).home)).toEqual(loadConfig(saved(CLEAN).home));
  expect(loadConfig(saved(content).home).gate.enabled).toBe(false);
});

test.each([
  ['{\n"deny": ["a" "b"]}', /config\.json, line 2: comma expected/],
  ['{\n\n"deny": "a"}', /config\.json, line 3: "deny": expected array/],
  ['{"record": {"plans": "../out"}}', /inside the project/],
])('%j is refused with its place and cause', (content, message) => {
  expect(() => loadConfig(saved(content).home)).toThrow(message);
});

test("a change keeps the owner's comments and spelling", () => {
  const sandbox = saved('{\n  // mine\n  "Kinds": {}\n}');
  setKindEnabled(sandbox.pantry, 'loop', true);
  expect(readText(configFile(sandbox.home))).toMatch(
    /^\{\n {2}\/\/ mine\n {2}"Kinds": \{\s+"loop": \{\s+"enabled": true\s+\}\s+\}\s+\}\n$/,
  );
});
