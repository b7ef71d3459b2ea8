import type { ProposalTitle } from '@/lib/views/inbox/titles';
import { projectName } from '../ui/format';
import { PickerItem } from '../ui/picker';
import { StatusBadge } from './status';

export function TitleItems({ titles, onSelect }: { titles: ProposalTitle[]; onSelect(title: ProposalTitle): void }) {
  return titles.map((proposal) => (
    <PickerItem
      key={proposal.id}
      value={proposal.id}
      keywords={[proposal.title, proposal.id, projectName(proposal.project)]}
      onSelect={() => onSelect(proposal)}
    >
      <span className="mr-auto truncate">{proposal.title}</span>
      <span className="max-w-32 shrink-0 truncate text-muted text-xs max-sm:hidden">
        {projectName(proposal.project)}
      </span>
      <StatusBadge status={proposal.status} />
    </PickerItem>
  ));
}
