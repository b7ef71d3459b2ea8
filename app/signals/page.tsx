import { Page, PageHeader } from '@/components/ui/page';
import { openIndex } from '@/lib/pantry/index-db';
import { renderPage } from '../_server/render-page';

export const metadata = { title: 'Inbox' };

export default function InboxPage() {
  return renderPage('Inbox', (pantry) => {
    openIndex(pantry);
    return (
      <Page>
        <PageHeader title="Inbox" />
      </Page>
    );
  });
}
