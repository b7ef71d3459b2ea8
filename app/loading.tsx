import { Page } from '@/components/ui/page';
import { LoadingState } from '@/components/ui/states';

export default function Loading() {
  return (
    <Page>
      <LoadingState />
    </Page>
  );
}
