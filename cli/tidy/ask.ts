import { ITEM_TYPES } from '@/lib/tidy/item';
import type { Choice, TidyReport } from '@/lib/tidy/report';
import { line, sizeOf, TYPE_HEADINGS } from './describe';

/** The one question. Ticking a command that is not approved yet approves its text. */
export async function ask({ items, commands }: TidyReport, ticked: string[]): Promise<Choice> {
  const unapproved = commands.filter(({ approved }) => !approved);
  const asOption = ({ id, shown }: { id: string; shown: string }) => ({ value: id, label: shown });
  const groups = [
    ...ITEM_TYPES.map((type) => ({
      heading: TYPE_HEADINGS[type],
      options: items
        .filter((item) => item.type === type)
        .map((item) => ({ value: item.id, label: line(`${item.name} ${sizeOf(item)}`), hint: line(item.reason) })),
    })),
    { heading: 'Run', options: commands.filter(({ step, approved }) => step !== null && approved).map(asOption) },
    { heading: 'Approve this exact text on this machine, and run it', options: unapproved.map(asOption) },
  ].filter(({ options }) => options.length > 0);
  if (groups.length === 0) return { ids: [] };

  const prompts = await import('@clack/prompts');
  const offered = groups.flatMap(({ options }) => options.map(({ value }) => value));
  const answer = await prompts.groupMultiselect({
    message: 'What should go? Space ticks, Enter deletes what is ticked, Esc deletes nothing.',
    options: Object.fromEntries(groups.map(({ heading, options }) => [heading, options])),
    initialValues: ticked.filter((id) => offered.includes(id)),
    required: false,
  });
  const ids = Array.isArray(answer) ? answer : [];
  return { ids, approve: ids.filter((id) => unapproved.some((command) => command.id === id)) };
}
