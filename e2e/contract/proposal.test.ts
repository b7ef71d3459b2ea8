import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { harnesses } from '@/adapters';
import { Timeline } from '@/e2e/support/timeline';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import { locateProject } from '@/lib/core/projects/locate';
import { hasHooks } from '@/lib/harness/harness';
import { connect } from '@/lib/setup/connect/connect';
import { disconnect } from '@/lib/setup/connect/disconnect';
import { examine } from '@/lib/setup/doctor/examine';
import { decide } from '@/lib/signals/proposals/verdict';

const REQUEST = 'regenerate the api client from the schema';
const COMMAND = { type: 'command', command: 'make codegen', failed: false } as const;

test.each(harnesses)('three sessions of $id become a skill in a folder that it reads', async (harness) => {
  const timeline = new Timeline();
  const session = () => timeline.session([REQUEST, COMMAND], { harness: harness.id });
  await session();
  await session();
  expect(await timeline.harvest()).toEqual([]);
  await session();
  const proposals = await timeline.harvest();
  expect(proposals).toMatchObject([
    { kind: 'routine', sessions: 3, project: timeline.project, harnesses: [harness.id] },
  ]);

  const [{ id }] = proposals;
  decide(timeline.pantry, { id, verdict: 'accept' });
  applyProposal(timeline.pantry, previewApply(timeline.pantry, id));
  const folder = path.join(timeline.project, harness.projectPlaces.skills[0]);
  const skills = fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name, 'SKILL.md'), 'utf8'));
  expect(skills).toEqual([expect.stringContaining(COMMAND.command)]);
});

test.each(harnesses.filter((harness) => !hasHooks(harness)))(
  '$id, which has no hooks, is known to doctor and init once it was used',
  async ({ id }) => {
    const timeline = new Timeline();
    const location = locateProject(timeline.project);
    const findings = async () => (await examine(timeline.pantry, location)).filter(({ harness }) => harness === id);
    expect(await findings()).toEqual([]);

    await timeline.session([REQUEST], { harness: id });
    const history = [
      { subject: 'history', status: 'ok', detail: expect.stringMatching(/^1 file in /) },
      { subject: 'hooks', status: 'note' },
    ];
    expect(await findings()).toMatchObject(history);

    expect((await connect(timeline.pantry, location, {})).connection.harnesses).toEqual([id]);
    expect(await findings()).toMatchObject([
      ...history,
      { subject: 'tidy skill', status: 'ok' },
      { subject: 'rules', detail: 'reads AGENTS.md' },
    ]);
    expect(await examine(timeline.pantry, location)).toContainEqual(
      expect.objectContaining({ subject: 'gate', detail: 'off: no connected harness has hooks' }),
    );
    await disconnect(timeline.pantry, location);
    expect(await findings()).toMatchObject(history);
  },
);
