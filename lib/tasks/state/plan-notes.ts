// The readable side of a task's facts, kept under `done:` in its plan. The log beside the plan is the record.
import { codeBlock, codeSpan } from '@/lib/base/files/markdown';
import { findDoneSections, labelOf, scanLines } from '../contract/done-section';
import { type Agreement, type CheckResult, type Fact, factsOf, type Receipt } from '../contract/facts';
import { planText } from '../contract/write-contract';
import type { Task } from './load';
import { knowledgeOf, progressOf, triedOf } from './progress';
import { describeResult, outcomeOf } from './receipt';

const END_MARK = '<!-- The list above is rewritten. What you add below is kept. -->';

interface Note {
  title: string;
  /** The facts that call for writing it again. */
  after: Fact['event'][];
  lines(task: Task): string[];
}

function placeLine({ branch, commit }: Pick<Receipt, 'branch' | 'commit'>): string {
  return `- Branch ${branch ? codeSpan(branch) : 'none'}, commit ${commit ? codeSpan(commit) : 'none'}`;
}

function resultLine(result: CheckResult): string {
  return `${codeSpan(result.command)} ${describeResult(result)}`;
}

function outputLines(tail: string): string[] {
  const lines = codeBlock([tail], 'text').split('\n');
  return lines.map((line) => `  ${line}`);
}

function nested(title: string, items: string[]): string[] {
  return items.length > 0 ? [`- ${title}:`, ...items.map((item) => `  - ${item}`)] : [];
}

function receiptLines({ facts }: Task): string[] {
  const receipt = factsOf(facts, 'receipt').at(-1);
  if (!receipt) return [];
  return [
    `- Result: ${outcomeOf(receipt)}, at ${receipt.at}`,
    placeLine(receipt),
    `- Fingerprints: working tree ${codeSpan(receipt.tree)}, contract ${codeSpan(receipt.contractId)}`,
    ...receipt.results.flatMap((result) => [
      `- ${resultLine(result)}`,
      ...(result.tail ? outputLines(result.tail) : []),
    ]),
  ];
}

function handoffLines(task: Task): string[] {
  const handoff = factsOf(task.facts, 'handoff').at(-1);
  if (!handoff) return [];
  const receipt = factsOf(task.facts, 'receipt').findLast(({ seq }) => seq < handoff.seq);
  const isStale = receipt && (receipt.tree !== handoff.tree || receipt.contractId !== handoff.contractId);
  const { confirmed, guesses } = knowledgeOf(task);
  return [
    `- Written at ${handoff.at}`,
    placeLine(handoff),
    ...(receipt?.results.length
      ? nested(isStale ? 'Check results, stale by then' : 'Check results', receipt.results.map(resultLine))
      : ['- Check results: none']),
    `- Next step: ${planText(handoff.next)}`,
    ...nested('Confirmed facts', confirmed.map(planText)),
    ...nested('Guesses', guesses.map(planText)),
  ];
}

function reviewLines({ facts }: Task): string[] {
  const review = factsOf(facts, 'review').at(-1);
  if (!review) return [];
  return [
    `- By ${codeSpan(review.by)} at ${review.at}: ${review.independent ? 'independent' : 'not independent'}`,
    ...nested('Findings', review.findings.map(planText)),
  ];
}

function blockLines(task: Task): string[] {
  const { block } = progressOf(task);
  return block ? [`- Class: ${block.class}`, `- Evidence: ${planText(block.evidence)}`] : [];
}

const NOTES: Note[] = [
  { title: 'Latest receipt', after: ['start', 'resume', 'receipt'], lines: receiptLines },
  { title: 'Latest review', after: ['start', 'resume', 'review'], lines: reviewLines },
  { title: 'Latest handoff', after: ['start', 'resume', 'handoff'], lines: handoffLines },
  { title: 'Blocked', after: ['start', 'resume', 'receipt', 'block', 'reopen'], lines: blockLines },
];

/** The plan with one section's lines changed. A section left with none is removed. */
function withSection(plan: string, title: string, change: (lines: string[]) => string[]): string {
  const scanned = scanLines(plan);
  const lines = plan.trimEnd().split('\n');
  const headings = scanned.flatMap(({ text, place }, at) => {
    const label = place === 'body' ? labelOf(text) : null;
    return label && label.level > 0 && label.level <= 2 ? [{ at, name: label.name }] : [];
  });
  const start = headings.find(({ name }) => name === title.toLowerCase())?.at ?? lines.length;
  const limits = [...headings.map(({ at }) => at), ...findDoneSections(scanned).map((section) => section.start)];
  const end = Math.min(lines.length, ...limits.filter((at) => at > start));
  const text = (part: string[]) => part.join('\n').replace(/^\n+/, '').trimEnd();
  const present = text(lines.slice(start + 1, end));
  const body = change(present === '' ? [] : present.split('\n'));
  const section = body.length > 0 ? [`## ${title}`, '', ...body] : [];
  return `${[lines.slice(0, start), section, lines.slice(end)].map(text).filter(Boolean).join('\n\n')}\n`;
}

/** A section's new lines, then whatever a person added after the old ones. */
function rewritten(present: string[], lines: string[]): string[] {
  const added = present.slice(present.findLastIndex((line) => line.trimEnd() === END_MARK) + 1);
  return lines.length > 0 ? [...lines, END_MARK, ...added] : added;
}

/** The plan's text once `task` has gained a fact of this kind. Lines under "Tried" are only ever added. */
export function withNotes(plan: string, task: Task, event: Fact['event']): string {
  const noted = NOTES.filter(({ after }) => after.includes(event)).reduce(
    (text, { title, lines }) => withSection(text, title, (present) => rewritten(present, lines(task))),
    plan,
  );
  const tried = triedOf(task).map((text, at) => `${at + 1}. ${planText(text)}`);
  if (tried.length === 0) return noted;
  return withSection(noted, 'Tried', (lines) => [...lines, ...tried.filter((line) => !lines.includes(line))]);
}

/** The plan with the agreement noted in its front matter, if it has the front matter that the product writes. */
export function withAgreement(plan: string, agreement: Agreement): string {
  if (agreement === null) return plan;
  return plan.replace(/^(---\nv: .*\nsession: .*\n)(agreement: .*\n)?/, `$1agreement: ${agreement}\n`);
}
