import { Compass } from 'lucide-react';
import { LinkButton } from '@/components/ui/link';
import { Page, PageHeader } from '@/components/ui/page';
import { EmptyState } from '@/components/ui/states';

export default function NotFound() {
  return (
    <Page>
      <PageHeader title="Not found" />
      <EmptyState
        icon={<Compass />}
        title="There is nothing at this address"
        action={<LinkButton href="/signals">Go to the inbox</LinkButton>}
      >
        If it was a proposal, it may have been merged into another, or its project forgotten.
      </EmptyState>
    </Page>
  );
}
