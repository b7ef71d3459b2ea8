import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { ingest } from '@/harvest/ingest/ingest';
import { listSessions } from '@/lib/history/sessions/list';
import { Sandbox } from '../support/sandbox';
import { StoreReading } from '../support/store-reading';
import { editTranscript, isDatabase, sessionOf, stores } from './stores';

const TYPED = ['first thing', 'second thing', 'third thing'];
const PAGE_BYTES = 4096;
const NOBODY = 65534;

let sandbox: Sandbox;
let file: string;

function startWithOneSession(id: string): void {
  beforeEach(async () => {
    sandbox = new Sandbox();
    file = await sandbox.writeSession(sessionOf('one', TYPED), id);
  });
}

async function harvest() {
  const problems = await ingest(sandbox.pantry);
  const prompts = listSessions(sandbox.pantry).sessions.flatMap((session) => session.prompts);
  return { prompts, problems };
}

const aProblem = () => [{ path: file, reason: expect.stringMatching(/./) }];
const aBadLine = (reason: RegExp) => [{ path: file, reason: expect.stringMatching(reason), code: 'bad-line' }];

/** Permissions do not hold for root, so root gives up its rights for the time. */
async function asOrdinaryUser<T>(locked: string, work: () => Promise<T>): Promise<T> {
  const isRoot = process.geteuid?.() === 0;
  const names = fs.readdirSync(sandbox.root, { recursive: true, encoding: 'utf8' });
  for (const name of ['.', ...names]) fs.chmodSync(path.join(sandbox.root, name), 0o777);
  fs.chmodSync(os.tmpdir(), 0o755);
  fs.chmodSync(locked, 0);
  if (isRoot) process.seteuid?.(NOBODY);
  try {
    return await work();
  } finally {
    if (isRoot) process.seteuid?.(0);
    fs.chmodSync(locked, 0o777);
  }
}

describe.each(stores)('a file of $id', ({ id, store }) => {
  startWithOneSession(id);

  test('that is empty is no problem, and is read once it is filled', async () => {
    const bytes = fs.readFileSync(file);
    fs.truncateSync(file);
    expect(await harvest()).toEqual({ prompts: [], problems: [] });
    fs.writeFileSync(file, bytes);
    expect(await harvest()).toEqual({ prompts: TYPED, problems: [] });
  });

  test('that holds garbage is reported until it is replaced', async () => {
    const bytes = fs.readFileSync(file);
    fs.writeFileSync(file, Buffer.alloc(5000, Buffer.from([0xff, 0, 0x7b, 0x0a, 0xc3])));
    await harvest();
    expect((await harvest()).problems).toContainEqual(expect.objectContaining(aProblem()[0]));
    fs.writeFileSync(file, bytes);
    expect(await harvest()).toEqual({ prompts: TYPED, problems: [] });
  });

  test('that was cut short is reported, and loses nothing that was read', async () => {
    await harvest();
    fs.truncateSync(file, Math.min(fs.statSync(file).size, PAGE_BYTES * 2) - 5);
    expect(await harvest()).toMatchObject({ prompts: TYPED, problems: aProblem() });
  });

  test('that was replaced by a longer one is read from its start', async () => {
    await harvest();
    const others = ['another request', 'with more', 'lines than', 'there were'];
    fs.copyFileSync(await store.write(new StoreReading(store).root, sessionOf('two', others)), file);
    const { prompts, problems } = await harvest();
    expect({ prompts: prompts.sort(), problems }).toEqual({ prompts: [...TYPED, ...others].sort(), problems: [] });
  });

  test.runIf(process.geteuid)('that may not be read is reported, and tried again', async () => {
    await harvest();
    await sandbox.writeSession(sessionOf('one', [...TYPED, 'fourth thing']), id);
    expect(await asOrdinaryUser(file, harvest)).toEqual({ prompts: TYPED, problems: aProblem() });
    expect(await harvest()).toEqual({ prompts: [...TYPED, 'fourth thing'], problems: [] });
  });

  test('beside symlink loops is read once', async () => {
    const folder = path.dirname(file);
    fs.symlinkSync(folder, path.join(folder, 'again'), 'dir');
    fs.symlinkSync('itself', path.join(folder, 'itself'));
    const { prompts, problems } = await harvest();
    expect(prompts).toEqual(TYPED);
    expect(problems.filter((problem) => path.basename(problem.path) !== 'itself')).toEqual([]);
  });

  test('that a second root holds too counts once', async () => {
    const [root = ''] = store.roots(sandbox.pantry);
    const synced = path.join(sandbox.root, 'synced');
    fs.cpSync(root, synced, { recursive: true });
    await store.write(synced, sessionOf('two', ['only over there']));
    sandbox.configure({ roots: { [id]: [synced] } });
    expect((await harvest()).prompts.sort()).toEqual([...TYPED, 'only over there'].sort());
  });
});

// A database has rows, not lines. Their faults are tested beside its adapter.
const keepsLines = await Promise.all(
  stores.map(
    async ({ store }) => !isDatabase(await store.write(new StoreReading(store).root, sessionOf('one', TYPED))),
  ),
);

describe.each(stores.filter((_, place) => keepsLines[place]))('in a transcript of $id', ({ id }) => {
  startWithOneSession(id);
  const withLine = (line: string) => (text: string) => text.replace(/^(?=.*second thing)/m, () => `${line}\n`);

  test.each<[string, (text: string) => string]>([
    ['a byte order mark', (text) => `\xef\xbb\xbf${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a blank line', withLine('')],
    ['a missing last line end', (text) => text.trimEnd()],
    ['an unknown record type', withLine('{"type":"hologram","payload":7,"data":[]}')],
    ['space between tokens', (text) => text.replaceAll('":', '": ')],
  ])('%s costs nothing', async (_, edit) => {
    editTranscript(file, edit);
    expect(await harvest()).toEqual({ prompts: TYPED, problems: [] });
  });

  test('invalid UTF-8 costs only its own bytes', async () => {
    editTranscript(file, (text) => text.replace('second thing', 'second \xff thing'));
    expect((await harvest()).prompts).toEqual(['first thing', 'second \ufffd thing', 'third thing']);
  });

  test.each(['{"type":"user","cut', 'null', '[1]'])(
    'the bad line %s is reported and costs nothing else',
    async (line) => {
      editTranscript(file, withLine(line));
      expect(await harvest()).toEqual({ prompts: TYPED, problems: aBadLine(/^line \d+/) });
    },
  );

  test('a line over 64 MB is reported and costs nothing else', async () => {
    editTranscript(file, withLine(`{"output":"${'x'.repeat(65 * 1024 * 1024)}"}`));
    expect(await harvest()).toEqual({ prompts: TYPED, problems: aBadLine(/64 MB/) });
    sandbox.remove();
  });

  test('a torn last line is reported, and read once it is whole', async () => {
    editTranscript(file, (text) => text.slice(0, text.indexOf('third thing')));
    expect(await harvest()).toEqual({ prompts: TYPED.slice(0, 2), problems: aBadLine(/cut short/) });
    await sandbox.writeSession(sessionOf('one', TYPED), id);
    expect(await harvest()).toEqual({ prompts: TYPED, problems: [] });
  });

  test('prompts under a name that the reader does not know are reported as a format change', async () => {
    editTranscript(file, (text) => text.replaceAll(/"(type|role)":"user/gi, '"$1":"person'));
    expect(await harvest()).toMatchObject({
      prompts: [],
      problems: [{ reason: expect.stringMatching(/format change/) }],
    });
  });
});
