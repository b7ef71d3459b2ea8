import { NamesakesProvider } from '@/components/ui/project-name';
import { isDemo } from '@/lib/base/files/demo-guard';
import { namesakesOf } from '@/lib/history/sessions/names';
import '@fontsource-variable/inter';
import './globals.css';
import type { Metadata } from 'next';
import { cookies, headers } from 'next/headers';
import type { ReactNode } from 'react';
import { Shell } from '@/components/shell/shell';
import { THEME_COOKIE, themeOf } from '@/components/shell/theme';
import { recentNotices } from '@/lib/core/pantry/notices';
import { LIVE_HEADER, type LiveState } from '@/lib/views/live';
import { read } from './_server/actions';
import { titles } from './signals/actions';

export const dynamic = 'force-dynamic';
export const metadata: Metadata = { title: { template: '%s · Pantry Signals', default: 'Pantry Signals' } };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = themeOf((await cookies()).get(THEME_COOKIE)?.value);
  const liveHeader = (await headers()).get(LIVE_HEADER);
  const live: LiveState | null = liveHeader ? JSON.parse(decodeURIComponent(liveHeader)) : null;
  // The frame is drawn even when this fails: the page inside it shows why.
  const notices = await read(recentNotices);
  const namesakes = await read(namesakesOf);

  return (
    <html lang="en" data-theme={theme}>
      <body>
        <NamesakesProvider names={namesakes.ok ? namesakes.value : {}}>
          <Shell
            theme={theme}
            live={live}
            notices={notices.ok ? notices.value : []}
            loadTitles={titles}
            isDemo={isDemo(process.env)}
          >
            {children}
          </Shell>
        </NamesakesProvider>
      </body>
    </html>
  );
}
