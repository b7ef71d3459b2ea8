import { ChevronRight } from 'lucide-react';
import type { ProposalTitle } from '@/lib/views/inbox/titles';
import { Link } from '../ui/link';
import { Section } from '../ui/page';
import { ProjectName } from '../ui/project-name';
import { KindLabel } from './kind-label';

const TITLE = 'Accepted, but not applied';
const MOST_SHOWN = 8;

/** What is left of a review once every proposal has its verdict. */
export function Unapplied({ proposals }: { proposals: ProposalTitle[] }) {
  return (
    <Section
      title={TITLE}
      description="Your agents do not know of these yet. Open one to apply it, or to get its prompt."
    >
      <ul aria-label={TITLE} className="divide-y overflow-hidden rounded-lg border">
        {proposals.slice(0, MOST_SHOWN).map(({ id, title, kind, project }) => (
          <li key={id}>
            <Link
              href={`/signals/${id}`}
              className="flex flex-wrap items-center gap-x-4 gap-y-0.5 px-4 py-2.5 -outline-offset-2 hover:bg-subtle"
            >
              <span dir="auto" className="wrap-anywhere flex-1 basis-64 font-medium">
                {title}
              </span>
              <span className="flex items-center gap-1.5 text-muted text-xs">
                <KindLabel kind={kind} /> · <ProjectName project={project} /> <ChevronRight />
              </span>
            </Link>
          </li>
        ))}
      </ul>
      {proposals.length > MOST_SHOWN && (
        <Link href="/signals?tab=decided" className="link self-start text-xs">
          {proposals.length - MOST_SHOWN} more, under Decided
        </Link>
      )}
    </Section>
  );
}
