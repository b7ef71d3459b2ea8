import path from 'node:path';
import { expect, test } from 'vitest';
import { harvest } from '@/harvest/run/harvest';
import type { ListedSession } from '@/lib/history/sessions/list';
import { sessionOn } from '../support/history';
import { copySample, sampleStores, snapshotOf } from '../support/sample-stores';
import { Sandbox } from '../support/sandbox';

/** The samples differ in whether they list slash commands and shell lines among the prompts. */
const withoutCommands = (prompts: string[]) => prompts.filter((text) => !/^[/$!]/.test(text));

test.each(sampleStores)('`sessions` lists exactly what was typed into $harness $release', (sample) => {
  const sandbox = new Sandbox();
  copySample(sample, sandbox.userHome);
  const before = snapshotOf(sandbox.userHome);
  const env = { PANTRY_SIGNALS_HOME: path.join(sandbox.root, 'data') };

  expect(sandbox.json(['harvest'], { env })).toMatchObject({ problems: [] });
  const listed = sandbox.json<ListedSession[]>(['sessions'], { env });
  expect(listed.map(({ id }) => id).sort()).toEqual(sample.sessions.map(({ id }) => id).sort());
  for (const { id, project, parent, prompts, feedback = [], headless } of sample.sessions) {
    const session = listed.find((candidate) => candidate.id === id);
    const typed = withoutCommands(session?.prompts ?? []);
    expect(session).toMatchObject({ harness: sample.harness, project, parent, ...(headless && { scripted: true }) });
    expect(typed.filter((text) => !feedback.includes(text))).toEqual(withoutCommands(prompts));
    expect(typed.filter((text) => feedback.includes(text))).toEqual(feedback);
  }
  expect(snapshotOf(sandbox.userHome)).toEqual(before);
});

test('`harvest` says where it looked only while it has no session at all', async () => {
  const sandbox = new Sandbox();
  expect(sandbox.run(['harvest']).stdout).toContain('Looked in');
  await sandbox.writeSession(sessionOn(1, '/srv/shop', 'run the tests'));
  await harvest(sandbox.pantry);
  expect(sandbox.run(['harvest']).stdout).toMatch(/^Nothing new\.\nIn all: 1 session of yours[^\n]*\n$/);
});
