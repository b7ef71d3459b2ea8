import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { failed, LessonProject, said } from '@/e2e/support/lessons';
import type { Change } from '@/lib/signals/proposals/change';
import { runCleanup } from '../cleanup/cleanup';
import { writeEdits } from '../files/edit';
import { pastFirings } from '../judge/past-firings';
import { lessonEdits } from './from-proposal';
import { triggersOf } from './natural-triggers';
import { lessonUndoEdits } from './undo';

let project: LessonProject;
beforeEach(() => {
  project = new LessonProject();
});

const triggers = { errors: ['token expired'], files: [], commands: [], topics: [] };
const change: Change = { type: 'lesson', text: 'As detected.', triggers };
const draft = 'When `./scripts/ship.sh` fails, sign in again.\n';
const proposal = { id: 'loop-0a1b2c3d', kind: 'loop', change, draft, evidence: [] };

describe("a proposal's lesson", () => {
  it("is confirmed, has the owner's wording, and is written by nobody but the caller, once", () => {
    const edits = lessonEdits(project.pantry, project.cwd, proposal);
    expect(edits.map(({ file }) => path.basename(file))).toEqual([
      'K-0001.md',
      'index.md',
      'triggers.yaml',
      '.gitattributes',
    ]);
    expect(project.has('.ai')).toBe(false);
    writeEdits(edits);
    expect(project.list().lessons).toMatchObject([{ status: 'confirmed', rung: 'trigger', text: draft.trim() }]);
    expect(lessonEdits(project.pantry, project.cwd, proposal)).toEqual([]);
  });

  it('is the same when it is applied as in the preview a minute before, and is dated after its evidence', () => {
    const evidence = [{ session: 's', harness: 'any', at: '2026-03-04T08:30:00.000Z', quote: 'It failed.' }];
    const edits = () => lessonEdits(project.pantry, project.cwd, { ...proposal, evidence });
    const previewed = edits();
    project.sandbox.setNow(project.pantry.now() + 60_000);
    expect(edits()).toEqual(previewed);
    expect(previewed[0]?.after).toContain('created: 2026-03-04T08:30:01');
  });

  it('is taken back from among later lessons, and after a clean-up has refreshed its counters', async () => {
    const [first, second] = [proposal, { ...proposal, id: 'loop-ffffffff', draft: 'Ask for a new one.' }].map((one) => {
      const edits = lessonEdits(project.pantry, project.cwd, one);
      writeEdits(edits);
      return () => writeEdits(lessonUndoEdits(project.pantry, { ...one, project: project.cwd }, edits));
    });
    await project.connect().fire('error', 'token expired');
    expect(runCleanup(project.pantry, project.cwd, ['counters:all']).done).toHaveLength(1);
    first?.();
    expect(project.read('.ai/index.md').match(/(?<=\[)K-\d+/g)).toEqual(['K-0002']);
    expect(project.read('.ai/triggers.yaml')).not.toContain('K-0001');
    second?.();
    expect(fs.readdirSync(path.join(project.cwd, '.ai'), { recursive: true })).toEqual(['knowledge']);
  });

  it('is not taken back once the owner has reworded it', () => {
    const edits = lessonEdits(project.pantry, project.cwd, proposal);
    writeEdits(edits);
    project.write('.ai/knowledge/K-0001.md', `${project.read('.ai/knowledge/K-0001.md')}And more.\n`);
    expect(lessonUndoEdits(project.pantry, { ...proposal, project: project.cwd }, edits)).toEqual([]);
  });

  it("goes in the owner's home when it spans projects", () => {
    const [edit] = lessonEdits(project.pantry, null, proposal);
    expect(edit?.file).toBe(path.join(project.sandbox.userHome, '.ai', 'knowledge', 'U-0001.md'));
  });

  it('becomes a known failure mode of the skill that runs its command', () => {
    const folder = project.pantry.harnesses[0]?.projectPlaces.skills[0];
    const skill = '# Release\n\nRun ./scripts/ship.sh\n\n## Known failure modes\n\n- Old.\n\n## Finish\n';
    project.write(`${folder}/release/SKILL.md`, skill);
    project.write(`${folder}/review/SKILL.md`, '# Review\n');
    writeEdits(lessonEdits(project.pantry, project.cwd, proposal));
    expect(project.read(`${folder}/release/SKILL.md`)).toBe(
      skill.replace('- Old.\n', `- Old.\n- ${draft.trim()} (K-0001)\n`),
    );
    expect(project.read(`${folder}/review/SKILL.md`)).toBe('# Review\n');
  });

  it('says in how many past sessions of the project it would have fired', async () => {
    const error = failed('./scripts/ship.sh', 'Error: token expired');
    await project.session('twice', [said('Ship'), error, error]);
    await project.session('never', [said('Why has my token expired?')]);
    await new LessonProject(project.sandbox, 'other').session('elsewhere', [said('Ship'), error]);
    await project.harvest();
    expect(pastFirings(project.pantry, project.cwd, triggers)).toMatchObject({ fired: 1, sessions: 2 });
    expect(pastFirings(project.pantry, null, triggers)).toMatchObject({ fired: 2, sessions: 3 });
  });
});

it.each([
  ['Use pnpm, not npm', { commands: ['npm'], files: [] }],
  ['Never run `make all` here', { commands: ['make all'] }],
  ["Don't edit src/generated/ or schema.lock.", { files: ['src/generated/', 'schema.lock'] }],
  ['Never run `git push --force`', null],
  ['Always update CHANGELOG.md', null],
  ['Do not use `any`', null],
  ['Keep answers short', null],
])('the rule "%s" has the triggers %j', (text, expected) => {
  const found = triggersOf({ kind: 'loop', change: { type: 'rule', file: 'rules', text, citations: [] } });
  expect(found).toEqual(expected && expect.objectContaining(expected));
});
