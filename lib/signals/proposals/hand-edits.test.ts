import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { filesUnder, Timeline } from '@/e2e/support/timeline';
import { applyProposal } from '@/lib/apply/apply';
import { previewApply } from '@/lib/apply/preview';
import { forget } from '@/lib/setup/forget/forget';
import { promptFor } from '../prompt/prompt';
import { firstSkillBody } from './draft';
import { logDueOutcomes } from './log-due';
import { parsePlan } from './plan-format';
import { savePlan } from './plan-store';
import type { Proposal } from './proposal';
import { decide, undo } from './verdict';

/** One of each shape of change, as that release wrote it. Never write it anew. */
const RELEASED_PLANS = path.join(import.meta.dirname, '../../../e2e/fixtures/v1-plans.json');
const REQUEST = 'Export the Initech invoices';
const RULE = "Don't use default exports";

let timeline: Timeline;
beforeEach(() => {
  timeline = new Timeline();
});

const read = ({ file }: Proposal) => fs.readFileSync(file, 'utf8');
const edit = (proposal: Proposal, change: (text: string) => string) => {
  expect(change(read(proposal))).not.toBe(read(proposal));
  fs.writeFileSync(proposal.file, change(read(proposal)));
};

/** The next day brings another session, so the plan is written again. */
async function sayAgain(text: string): Promise<Proposal> {
  timeline.goTo(1);
  await timeline.session([text]);
  const [proposal, ...others] = await timeline.harvest();
  expect([proposal.sessions, others]).toEqual([4, []]);
  return proposal;
}

function applied({ id }: Proposal): string {
  applyProposal(timeline.pantry, previewApply(timeline.pantry, id));
  return Object.entries(filesUnder(timeline.project)).flat().join('\n');
}

/** As the first release wrote it. */
function dropChecksums(proposal: Proposal): void {
  const { title, change, draft } = proposal;
  const firstDraft = change.type === 'skill' ? firstSkillBody(title, change) : draft;
  edit(proposal, (text) =>
    text.replace(/^checksums:.*\n/m, '').replace(`markdown\n${draft}`, `markdown\n${firstDraft}`),
  );
  timeline.removeIndex();
}

describe.each([
  ['a plan', () => {}],
  ['a plan from before checksums', (proposal: Proposal) => [dropChecksums(proposal), timeline.proposals()]],
  ['such a plan with its index lost', dropChecksums],
])('in %s', (_, age) => {
  async function propose(text: string): Promise<Proposal> {
    const proposal = await timeline.propose(text);
    age(proposal);
    return proposal;
  }

  test('a name that is replaced throughout stays out, of new quotes too', async () => {
    edit(await propose(REQUEST), (text) => text.replace(/initech/gi, 'big client'));
    const later = await sayAgain(REQUEST);
    expect(later.evidence.map(({ quote }) => quote)).toEqual(Array(4).fill('Export the big client invoices'));
    expect(read(later)).not.toMatch(/initech/i);
    const written = applied(later);
    expect(written).toContain('# Export the big client invoices');
    expect(written).not.toMatch(/initech/i);
  });

  test('the rule under "Change" is what apply writes, and stays in the plan', async () => {
    const own = '- Use named exports:\n\n  ```ts\n  export { a };\n  ```\n';
    edit(await propose(RULE), (text) => text.replace(`\n- ${RULE}.\n`, `\n${own}`));
    const later = await sayAgain(RULE);
    const written = applied(later);
    expect(written).toContain(own);
    expect(written).not.toContain(RULE);
    expect(read(later)).toContain(own);
  });

  test("a skill's text may gain a code block of its own", async () => {
    const own = '\n1. Then run:\n\n```sh\nmake mail\n```\n\n## Finish\n\nSay so.';
    edit(await propose(REQUEST), (text) =>
      text.replace(new RegExp(`(?<=## Change[\\s\\S]*)(?:# |1\\. )${REQUEST}\n(?!\n## Steps)`), `$&${own}\n`),
    );
    const later = await sayAgain(REQUEST);
    expect(later.draft).toMatch(/make mail\n```\n\n## Finish\n\n\w/);
    expect(applied(later)).toContain(later.draft);
  });

  test.each(['\n# ', '\ntitle: '])('the title after %j renames the skill', async (lead) => {
    edit(await propose(REQUEST), (text) => text.replace(lead + REQUEST, `${lead}Bill Maria Lopez`));
    const later = await sayAgain(REQUEST);
    expect(read(later)).toContain('\ntitle: Bill Maria Lopez\n');
    expect(applied(later)).toContain('skills/bill-maria-lopez/SKILL.md');
  });

  test('saving with a byte order mark and CRLF is no edit', async () => {
    edit(await propose(REQUEST), (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    const later = await sayAgain('Export the Initech invoices as CSV');
    expect(later.editedByHand).toEqual([]);
    expect(later.change).toMatchObject({ phrasings: [REQUEST, 'Export the Initech invoices as CSV'] });
  });
});

test('the plans of the first release read as unedited', () => {
  const plans = Object.entries<string>(JSON.parse(fs.readFileSync(RELEASED_PLANS, 'utf8')));
  expect(plans).toHaveLength(11);
  for (const [name, text] of plans) {
    const indexed = parsePlan(text, name, null);
    expect([name, indexed.editedByHand]).toEqual([name, undefined]);
    expect(parsePlan(text, name, null, () => indexed)).toEqual(indexed);
  }
});

test('an edit to the front matter reaches the draft', async () => {
  edit(await timeline.propose(RULE), (text) => text.replace(/^ {2}text: .*/m, '  text: Use named exports.'));
  expect((await sayAgain(RULE)).draft).toBe('- Use named exports.\n');
});

test('notes in any section, a finish line and a deleted quote stay as they are', async () => {
  const notes = ['\n## Change\n', '\n## Evidence\n', '\n## Finish line\n'];
  edit(await timeline.propose(REQUEST), (text) =>
    `${notes.reduce((all, heading, n) => all.replace(heading, `\nMy note ${n}.\n${heading}`), text)}- It is signed.\n`.replace(
      /^- 2026.*\n {2}> .*\n/m,
      '',
    ),
  );
  const later = await sayAgain(REQUEST);
  expect(read(later).match(/My note \d|It is signed/g)).toEqual([
    'My note 0',
    'My note 1',
    'My note 2',
    'It is signed',
  ]);
  expect(later.evidence.map(({ quote }) => quote)).toEqual(['', REQUEST, REQUEST, REQUEST]);
  expect(promptFor(timeline.pantry, later)).toMatch(/keep its wording[\s\S]*\n- It is signed\.\n/);
});

test('without its "edited" key, a plan is drafted again', async () => {
  const proposal = await timeline.propose(RULE);
  edit(proposal, (text) => text.replace(`\n- ${RULE}.\n`, '\n- Mine.\n'));
  await timeline.harvest();
  edit(proposal, (text) => text.replace(/^edited:.*\n(?: +- .*\n)*/m, ''));
  await sayAgain(RULE);
  expect(read(proposal)).not.toContain('Mine.');
});

test('of an edit in the file and one with a verdict, the later wins', async () => {
  const proposal = await timeline.propose(RULE);
  const { id } = proposal;
  edit(proposal, (text) => text.replace(`\n- ${RULE}.\n`, '\n- First.\n'));
  expect(decide(timeline.pantry, { id, verdict: 'accept', draft: '- Second.' }).draft).toBe('- Second.\n');
  expect(undo(timeline.pantry, { id }).draft).toBe('- First.\n');
  decide(timeline.pantry, { id, verdict: 'accept', draft: '- Second.' });
  edit(proposal, (text) => text.replace('- First.', '- Third.'));
  expect(applied(proposal)).toContain('- Third.');
});

test('a later deny and forget reach an edited draft', async () => {
  const session = await timeline.session([`${REQUEST}, then shred the drafts`]);
  const proposal = await timeline.propose(REQUEST);
  edit(proposal, (text) => text.replace(/(?<=## Change[\s\S]*)^# .*\n/m, '$&\n2. Shred the drafts\n3. Tell Hooli\n'));
  timeline.sandbox.configure({ deny: ['Hooli'] });
  await timeline.harvest();
  await forget(timeline.pantry, { session });
  expect(read(proposal)).toContain('3. Tell [redacted]');
  expect(read(proposal)).not.toMatch(/shred/i);
});

test('an edit that is saved while the harvest works is not written over', async () => {
  const proposal = await timeline.propose(RULE);
  const [plan] = logDueOutcomes(timeline.pantry).plans;
  edit(proposal, (text) => text.replace(`\n- ${RULE}.\n`, '\n- Mine.\n'));
  expect(() => savePlan(timeline.pantry, { ...plan, weight: 2 })).toThrow('edited just now');
  expect(read(proposal)).toContain('- Mine.');
});

test('a code block that is left open is reported, and costs no evidence', async () => {
  const proposal = await timeline.propose(RULE);
  edit(proposal, (text) => text.replace('\n```\n', '\n'));
  const { problems, proposals } = logDueOutcomes(timeline.pantry);
  expect([problems[0].reason, proposals[0].sessions]).toEqual([expect.stringContaining('is not closed'), 3]);
});
