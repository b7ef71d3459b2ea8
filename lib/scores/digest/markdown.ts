import path from 'node:path';
import { escapeMarkdown } from '@/lib/base/files/markdown';
import { counted } from '@/lib/base/wording/counts';
import type { News } from './news';

export function digestMarkdown(
  { proposals, findings, saved }: News,
  period: 'day' | 'week',
  nameOf: (project: string) => string = path.basename,
): string {
  const when = period === 'day' ? 'today' : 'this week';
  const lead = saved.summary ? [saved.summary] : [];
  if (proposals.length + findings.length === 0) return [...lead, `Nothing new ${when}.`].join(' ');
  const proposed = proposals.map(({ id, title, sessions, project }) => {
    const where = project ? ` in ${escapeMarkdown(nameOf(project))}` : '';
    return `- **${escapeMarkdown(title)}**: ${counted(sessions, 'session')}${where} (\`${id}\`)`;
  });
  const found = findings.map(({ title, detail }) => `- **${escapeMarkdown(title)}.** ${escapeMarkdown(detail)}`);
  const section = (heading: string, lines: string[]) => (lines.length > 0 ? [`## ${heading}`, lines.join('\n')] : []);
  return [
    `# Signals ${when}`,
    ...lead,
    ...section(counted(proposals.length, 'new proposal'), proposed),
    ...section('Findings', found),
  ].join('\n\n');
}
