import { Kinds } from '@/components/settings/kinds';
import { Projects } from '@/components/settings/projects';
import { Sources } from '@/components/settings/sources';
import { Code } from '@/components/ui/code';
import { Page, PageHeader, Section } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Problems } from '@/components/ui/problems';
import { isInside } from '@/lib/base/files/names';
import { configFile } from '@/lib/core/config/config';
import { lastHarvest } from '@/lib/history/last-harvest';
import { listProjects } from '@/lib/history/sessions/projects';
import { listSources } from '@/lib/history/sources/list';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { portablePath } from '@/lib/signals/proposals/targets';
import { pageOf } from '@/lib/views/paging';
import { renderPage } from '../_server/render-page';
import { pageNumber, queryOf, type SearchProps } from '../_server/search-params';
import { enableKind, forgetProject, markProject, previewForget } from './actions';

export const metadata = { title: 'Settings' };

const PROJECTS_PER_PAGE = 20;

export default async function SettingsPage(props: SearchProps) {
  const { page } = await queryOf(props);
  return renderPage('Settings', async (pantry) => {
    const sources = await listSources(pantry);
    const ofSources = new Set(sources.flatMap(({ problems }) => problems.map(({ path }) => path)));
    const otherProblems = lastHarvest(pantry)?.problems.filter(({ path }) => !ofSources.has(path)) ?? [];
    const known = listProjects(pantry);
    const { rows, paging } = pageOf(known, pageNumber(page), PROJECTS_PER_PAGE);
    const projects = rows.map((row) => ({
      ...row,
      inside: known.filter(({ path }) => path !== row.path && isInside(row.path, path)).length,
    }));
    const { kinds, proposals } = logDueOutcomes(pantry);
    const waiting = proposals.filter(({ queuedBecause }) => queuedBecause === 'kind-locked');

    return (
      <Page className="max-w-4xl gap-9">
        <PageHeader
          title="Settings"
          description={
            <>
              Changes are saved at once, to <Code>{portablePath(pantry, null, configFile(pantry.home))}</Code>
            </>
          }
        />
        <Section id="sources" title="Sources" description="Where transcripts are looked for. They are only ever read.">
          <Sources sources={sources} />
          <Problems problems={otherProblems} />
        </Section>
        <Section
          id="projects"
          title="Projects"
          description="A private project is never quoted in a proposal or signal. An excluded one is hidden and not read. Switch either off to get everything back. Forgetting deletes what is stored."
        >
          <Projects projects={projects} actions={{ markProject, previewForget, forgetProject }} />
          <Pager {...paging} />
        </Section>
        <Section
          id="kinds"
          title="Kinds"
          description="They unlock in this order. A locked kind logs signals, and its proposals wait in the queue."
        >
          <Kinds
            kinds={kinds.map((state) => ({
              ...state,
              waiting: waiting.filter(({ kind }) => kind === state.id).length,
            }))}
            setEnabled={enableKind}
          />
        </Section>
      </Page>
    );
  });
}
