import path from 'node:path';
import { escapeMarkdown } from '@/lib/base/files/markdown';
import { counted } from '@/lib/base/wording/counts';
import { costInWords } from '@/lib/signals/proposals/cost';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import type { News } from './news';

export function digestMarkdown(
  { proposals, costliest, findings, saved }: News,
  period: 'day' | 'week',
  nameOf: (project: string) => string = path.basename,
  /** More sections, as lines by heading. */
  more: Record<string, string[]> = {},
): string {
  const when = period === 'day' ? 'today' : 'this week';
  const lead = saved.summary ? [saved.summary] : [];
  if (proposals.length + findings.length + Object.values(more).flat().length === 0)
    return [...lead, `Nothing new ${when}.`].join(' ');
  const lineFor = (proposal: Proposal) => {
    const { id, title, project } = proposal;
    const where = project ? `${escapeMarkdown(nameOf(project))}, ` : '';
    const isNew = costliest.includes(proposal) && proposals.includes(proposal) ? 'new, ' : '';
    return `- **${escapeMarkdown(title)}**: ${costInWords(proposal)} (${isNew}${where}\`${id}\`)`;
  };
  const others = proposals.filter((proposal) => !costliest.includes(proposal));
  const found = findings.map(({ title, detail }) => `- **${escapeMarkdown(title)}.** ${escapeMarkdown(detail)}`);
  const section = (heading: string, lines: string[]) => (lines.length > 0 ? [`## ${heading}`, lines.join('\n')] : []);
  return [
    `# Signals ${when}`,
    ...lead,
    ...section('Costing you most', costliest.map(lineFor)),
    ...section(counted(others.length, 'other new proposal'), others.map(lineFor)),
    ...section('Findings', found),
    ...Object.entries(more).flatMap(([heading, lines]) => section(heading, lines)),
  ].join('\n\n');
}
