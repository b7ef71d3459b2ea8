import type { ProposalTitle } from '@/lib/views/inbox/titles';
import { PickerItem } from '../ui/picker';
import { useProjectName } from '../ui/project-name';
import { StatusBadge } from './status';

export function TitleItems({ titles, onSelect }: { titles: ProposalTitle[]; onSelect(title: ProposalTitle): void }) {
  const projectName = useProjectName();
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
