import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { Page, PageHeader } from '@/components/ui/page';
import { ErrorState } from '@/components/ui/states';
import { ClockProvider } from '@/components/ui/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { read } from './actions';

/** The body of a page. Load all data inside `render`: a failure there is shown with its real message. */
export async function renderPage(
  title: string,
  render: (pantry: Pantry) => ReactNode | Promise<ReactNode>,
): Promise<ReactNode> {
  const result = await read(async (pantry) => {
    const page = await render(pantry);
    // Each page brings its own clock: the layout is not drawn again when a link is followed, maybe days later.
    return (
      <ClockProvider now={pantry.now()} timeZone={Intl.DateTimeFormat().resolvedOptions().timeZone}>
        {page}
      </ClockProvider>
    );
  });
  if (result.ok) return result.value;
  if (result.code === 'not-found') notFound();
  return (
    <Page>
      <PageHeader title={title} />
      <ErrorState message={result.message} />
    </Page>
  );
}
