import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { parseMarkdown } from '@/lib/base/files/front-matter';
import { readText } from '@/lib/base/files/text';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { savePlan } from '@/lib/signals/proposals/plan-store';
import { decide } from '@/lib/signals/proposals/verdict';
import { applyProposal } from './apply';
import { previewApply } from './preview';

const ADDED = 'Use when the user says something like "zap rows > 9".';

let timeline: Timeline;
let file: string;
beforeEach(() => {
  timeline = new Timeline();
  file = path.join(timeline.project, timeline.pantry.harnesses[0].projectPlaces.skills[0], 'zap/SKILL.md');
});

const skillWith = (description: string) => `---\nname: zap\ndescription: ${description}\nlicense: MIT\n---\nBody\n`;

async function unused(skill: string) {
  await timeline.propose('Regenerate the GraphQL types');
  timeline.sandbox.write(file, skill);
  const [plan] = logDueOutcomes(timeline.pantry).plans;
  const place = path.relative(timeline.project, file);
  savePlan(timeline.pantry, {
    ...plan,
    change: { type: 'use-existing', what: 'skill', name: 'zap', path: place, phrasings: ['zap rows > 9'] },
  });
  return timeline.proposals()[0];
}

function appliedFields(id: string): unknown {
  applyProposal(timeline.pantry, previewApply(timeline.pantry, id));
  return parseMarkdown(readText(file) ?? '', file).frontMatter.toJS();
}

const long = 'Zaps things. '.repeat(90).trim();

test.each([
  ['two paragraphs', '|\n  Zaps rows > 5.\n\n  Keeps <b> tags.', `Zaps rows > 5.\n\nKeeps <b> tags.\n${ADDED}\n`],
  ['a folded block', '>- # why\n    Zaps rows\n    > 5.\n', `Zaps rows > 5. ${ADDED}`],
  ['plain lines', 'Zaps rows > 5\n\n  and more # why', `Zaps rows > 5\nand more. ${ADDED}`],
  ['a number sign', 'Zaps rows when rule #3 applies', `Zaps rows when rule #3 applies. ${ADDED}`],
  ['quotes', "'It''s \"fast\"!'", `It's "fast"! ${ADDED}`],
  ['escapes', '"Zaps \\"rows\\"\\n."', `Zaps "rows"\n. ${ADDED}`],
  ['over 1,024 characters', long, `${long} ${ADDED}`],
])('a description of %s keeps all that it said', async (_, written, description) => {
  const { id } = await unused(skillWith(written));
  expect(appliedFields(id)).toEqual({ name: 'zap', description, license: 'MIT' });
  expect(fs.readFileSync(file, 'utf8').includes('# why')).toBe(written.includes('# why'));
});

test('a block in a file with a byte order mark and CRLF gains one line', async () => {
  const saved = (description: string) => `\uFEFF${skillWith(description).replaceAll('\n', '\r\n')}`;
  appliedFields((await unused(saved('|\n  One.\n\n  Two.'))).id);
  expect(fs.readFileSync(file, 'utf8')).toBe(saved(`|\n  One.\n\n  Two.\n  ${ADDED}`));
});

test('a description is not pushed past the limit', async () => {
  const { id } = await unused(skillWith(long.slice(0, 1000)));
  expect(() => appliedFields(id)).toThrow('would pass the limit of 1024 characters');
});

test("the owner's edit of the proposal is what the description gains", async () => {
  const { id, draft } = await unused(skillWith('Zaps.'));
  const edited = draft.replace(/^- .*/m, 'Never for backups\n\n- zap\n- clear user\\_rows');
  decide(timeline.pantry, { id, verdict: 'accept', draft: edited });
  expect(appliedFields(id)).toMatchObject({
    description: 'Zaps. Never for backups. Use when the user says something like "zap" or "clear user_rows".',
  });
});
