'use client';

import { Page, PageHeader } from '@/components/ui/page';
import { ErrorState } from '@/components/ui/states';

export default function UnexpectedError() {
  return (
    <Page>
      <PageHeader title="Something went wrong" />
      <ErrorState message="The terminal that runs pantry-signals has the details. If it has stopped, start it again." />
    </Page>
  );
}
