import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { edited, failed, LessonProject, passed } from '@/e2e/support/lessons';
import { Timeline } from '@/e2e/support/timeline';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import type { Change } from '@/lib/signals/proposals/change';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { savePlan } from '@/lib/signals/proposals/plan-store';
import { digestMarkdown } from '../digest/markdown';
import { newsSince } from '../digest/news';
import { describeEffect } from './describe';
import { effectsOf } from './effect';

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

/** Applies the one proposal, perhaps as another change, and moves on a day. Returns the files written. */
async function apply(change?: Change): Promise<string[]> {
  expect(await timeline.harvest()).toHaveLength(1);
  const [plan] = logDueOutcomes(timeline.pantry).plans;
  if (change) savePlan(timeline.pantry, { ...plan, change, editedByHand: ['change'] });
  const preview = previewApply(timeline.pantry, plan.id);
  applyProposal(timeline.pantry, preview);
  timeline.goTo(1);
  return preview.files.map(({ file }) => file);
}

async function effect() {
  await timeline.harvest();
  const board = logDueOutcomes(timeline.pantry);
  const [found] = effectsOf(timeline.pantry, board).values();
  return { ...found, ...describeEffect(board.proposals[0], found) };
}

const digest = () => digestMarkdown(newsSince(timeline.pantry, logDueOutcomes(timeline.pantry), 0), 'week');
const NOTHING = { turns: 0, failures: 0, minutes: 0 };
const OTHER_WORK = ['go on', edited('src/cart.ts'), passed('git commit -m "Move from npm to pnpm"')];

describe('a rule', () => {
  const SLIP = ['go on', passed('npm install zod'), "don't use npm, use pnpm", passed('pnpm add zod')];
  const KEPT = ['go on', passed('pnpm add yaml')];

  test('worked when it was loaded and kept, and the digest leads with what it saved that week', async () => {
    await timeline.repeat(4, SLIP);
    await apply();
    await timeline.repeat(5, KEPT);
    await timeline.repeat(2, OTHER_WORK);
    expect(await effect()).toMatchObject({
      state: 'worked',
      missing: null,
      summary:
        'Seen in 4 of 4 sessions before, 0 of 7 since; loaded in 7. When it came up, it went badly in 4 of the last 4 before, and 0 of 5 since. It has saved 5 turns.',
    });
    expect(digest()).toMatch(/^# Signals this week\n\nIn the last 7 days, 1 change saved 5 turns\.\n/);
    timeline.goTo(9);
    expect(await effect()).toMatchObject({ saved: { turns: 5 }, savedLastWeek: NOTHING });
    expect(digest()).not.toContain('In the last 7 days');
  });

  test('gets no credit when its topic ended', async () => {
    await timeline.repeat(4, SLIP);
    await apply();
    await timeline.repeat(12, OTHER_WORK);
    const nextStep = expect.stringContaining('come up again');
    expect(await effect()).toMatchObject({ state: 'unclear', missing: 'occasion', saved: NOTHING, nextStep });
  });

  test('gets none when the agent mostly kept it before, or the habit had already faded', async () => {
    await timeline.repeat(5, SLIP);
    await timeline.repeat(9, KEPT);
    await apply();
    await timeline.repeat(20, KEPT);
    const nextStep = expect.stringContaining('chance');
    expect(await effect()).toMatchObject({ state: 'unclear', missing: 'improvement', saved: NOTHING, nextStep });
  });

  test('about some files is tested only by edits of those', async () => {
    await timeline.repeat(4, ['go on', edited('db/migrations/1.sql'), 'never edit an applied migration']);
    await apply();
    await timeline.repeat(6, OTHER_WORK);
    expect((await effect()).missing).toBe('occasion');
    await timeline.repeat(4, ['go on', edited('db/migrations/2.sql')]);
    expect((await effect()).state).toBe('worked');
  });

  test('gets none once it is taken out of its file', async () => {
    await timeline.repeat(4, SLIP);
    for (const file of await apply()) fs.rmSync(file);
    await timeline.repeat(5, KEPT);
    expect(await effect()).toMatchObject({ state: 'unused', missing: 'in-force', inForce: { sessions: 0 } });
  });

  test('saves only what the old rate would have cost', async () => {
    await timeline.repeat(3, KEPT);
    await timeline.repeat(7, SLIP);
    await apply();
    await timeline.repeat(9, KEPT);
    expect(await effect()).toMatchObject({ state: 'worked', saved: { ...NOTHING, turns: 6 } });
  });

  test('that a permission holds is followed with no sentence', async () => {
    await timeline.repeat(4, ['go on', passed('git push origin main'), 'never push to main']);
    const [settings] = await apply({ type: 'permission', text: '', commands: ['git push origin main'] });
    await timeline.repeat(5, ['go on', passed('git push origin main-menu')]);
    expect((await effect()).state).toBe('worked');
    fs.writeFileSync(settings, '{}');
    expect((await effect()).missing).toBe('in-force');
  });
});

describe('the fix for an error', () => {
  const ERROR = failed('npm test', 'Error: no such table: users');
  const FIXED = [passed('npm run migrate'), passed('npm test')];

  test('as an edit of the instructions saves the failures, while the edit stands', async () => {
    const [name, where] = ['AGENTS.md', { harness: 'codex' }];
    const file = timeline.sandbox.write(path.join(timeline.project, name), '- Skip the set-up.\r\n');
    await timeline.repeat(4, ['go on', ERROR, ...FIXED], where);
    await apply({ type: 'edit', path: name, before: 'Skip the set-up.', after: 'Set up first.' });
    await timeline.repeat(5, ['go on', ...FIXED], where);
    expect(await effect()).toMatchObject({
      state: 'worked',
      saved: { turns: 0, failures: 5 },
      inForce: { by: 'loaded' },
    });
    fs.writeFileSync(file, '- Skip the set-up.\n');
    expect((await effect()).missing).toBe('in-force');
  });

  test('as a lesson gets no credit until it has fired, and then saves the second failure', async () => {
    const project = new LessonProject(timeline.sandbox, 'app').connect();
    const where = { cwd: project.cwd };
    await timeline.repeat(4, ['go on', ERROR, edited('src/db.ts'), ERROR, ...FIXED], where);
    await apply();
    await timeline.repeat(5, ['go on', ...FIXED], where);
    expect(await effect()).toMatchObject({ state: 'unclear', missing: 'in-force' });
    for (let count = 0; count < 4; count++) {
      await project.fire(
        'error',
        'Error: no such table: users',
        await timeline.session(['go on', ERROR, ...FIXED], where),
      );
    }
    expect(await effect()).toMatchObject({
      state: 'worked',
      inForce: { by: 'fired', sessions: 4 },
      saved: { failures: 4 },
    });
  });
});

describe('a skill', () => {
  const REQUEST = 'Regenerate the GraphQL types';
  const STUMBLING = [failed('make types', ''), passed('make codegen')];
  const applySkill = async () => {
    await timeline.repeat(4, [REQUEST, ...STUMBLING]);
    const [file] = await apply();
    return { type: 'skill', by: 'agent', name: path.basename(path.dirname(file)) } as const;
  };

  test('saves the failures that it avoids, and a turn only where nobody asked', async () => {
    const use = await applySkill();
    await timeline.repeat(3, [REQUEST, use, passed('make codegen')]);
    await timeline.repeat(2, ['go on', edited('schema.graphql'), use, passed('make codegen')]);
    expect(await effect()).toMatchObject({ state: 'worked', saved: { turns: 2, failures: 5, minutes: 0 } });
  });

  test('is not charged with what fails after the next request', async () => {
    const use = await applySkill();
    await timeline.repeat(5, [REQUEST, use, passed('make codegen'), 'thanks', failed('make docs', '')]);
    expect(await effect()).toMatchObject({ state: 'worked', saved: { turns: 0, failures: 5 } });
  });

  test('that is invoked and fails as much as before gets no credit', async () => {
    const use = await applySkill();
    await timeline.repeat(6, [REQUEST, use, ...STUMBLING]);
    expect(await effect()).toMatchObject({ state: 'unclear', missing: 'improvement', skillUses: 6 });
  });
});
