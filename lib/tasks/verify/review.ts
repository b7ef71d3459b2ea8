import fs from 'node:fs';
import path from 'node:path';
import { diffOf } from '@/lib/base/files/edits';
import { codeBlock } from '@/lib/base/files/markdown';
import { entriesOf, git } from '@/lib/base/git/run';
import { shellWord } from '@/lib/base/shell/quote';
import { redactThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import { contractLines } from '../contract/write-contract';
import { cleanLine, cleanLines } from '../state/clean';
import type { OpenTask } from '../state/open';
import { recordFact } from '../state/record-fact';
import { isSameSession } from '../state/sessions';
import { readTree, repoAt } from '../state/tree';
import { type Changes, changesOf } from './changes';

const MAX_FILES = 200;
const MAX_DIFF_CHARACTERS = 200_000;

/** A file that git does not track yet, as a diff that adds it. */
function additionOf(checkout: string, name: string): string {
  const file = path.join(checkout, name);
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return '';
  const after = stats.isFile() && stats.size < MAX_DIFF_CHARACTERS ? fs.readFileSync(file, 'utf8') : null;
  if (after === null || after.includes('\0')) return `New, and not shown (binary, large, or a link): ${name}\n`;
  return diffOf({ file, before: null, after }, name);
}

async function diffSince({ pantry, location }: OpenTask, { base, files }: Changes): Promise<string> {
  const shown = files?.slice(0, MAX_FILES) ?? [];
  const compare = (...format: string[]) =>
    base === null || shown.length === 0
      ? ''
      : git(repoAt(pantry, location), ['--literal-pathspecs', 'diff-index', ...format, base, '--', ...shown]);
  const [patch, names] = await Promise.all([compare('--patch', '--no-textconv'), compare('--name-only', '-z')]);
  const tracked = new Set(entriesOf(names, '\0'));
  const additions = shown.filter((file) => !tracked.has(file)).map((file) => additionOf(location.checkout, file));
  const diff = await redactThoroughly(pantry, [patch, ...additions].join(''));
  const isCut = diff.length > MAX_DIFF_CHARACTERS || shown.length !== files?.length;
  return `${diff.slice(0, MAX_DIFF_CHARACTERS).trimEnd()}${isCut ? '\n(Incomplete: read the rest in the checkout.)' : ''}`;
}

/** For a reviewer who sees the contract and the diff, and nothing of how the maker thinks it went. */
export async function reviewBrief(open: OpenTask): Promise<string> {
  const { pantry, location, task } = open;
  const diff = await diffSince(open, await changesOf(open, await readTree(pantry, location)));
  return [
    '# Review brief',
    '',
    'Review a change that you did not make, from the contract and the diff below and nothing else.',
    'Name the three likeliest faults: ways in which the change misses its contract, or breaks what worked.',
    'For each, give the place and a way to show it. Change no file. Then record what you found:',
    '',
    `    pantry-signals task review --session ${shellWord(task.session)} --by YOUR_SESSION_ID --finding "…"`,
    '',
    "If you are a child that shares its parent's session id, give --child instead of --by.",
    '',
    '## Contract',
    '',
    await redactThoroughly(pantry, contractLines(task.contract).join('\n')),
    '',
    '## Diff',
    '',
    diff === '' ? 'Nothing has changed since the task began.' : codeBlock([diff], 'diff'),
  ].join('\n');
}

export interface ReviewInput {
  /** The reviewer's session, if it is known. */
  by: string | null;
  /** The reviewer is a child that runs under its parent's id. */
  isChild: boolean;
  findings: string[];
}

/** Records a review. It is independent only if no session that worked on the task made it. */
export async function recordReview(open: OpenTask, input: ReviewInput) {
  const { pantry, location, task } = open;
  const by = input.by ?? open.session;
  const isMaker = task.sessions.some((session) => isSameSession(session, by));
  const review = {
    by: (await cleanLine(open, input.isChild && isMaker ? `a child of ${by}` : by)) ?? by,
    independent: input.isChild || !isMaker,
    findings: await cleanLines(open, input.findings),
  };
  recordFact(open, { event: 'review', ...review, tree: (await readTree(pantry, location)).fingerprint });
  return review;
}
