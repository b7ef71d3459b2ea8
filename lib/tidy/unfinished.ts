// Git calls a branch merged when it has not begun, and when it lives on beside the default one. Neither is finished.
import { groupBy } from '@/lib/base/collections';
import { type Branch, HEADS } from '@/lib/base/git/refs';
import { entriesOf, git, tryGit } from '@/lib/base/git/run';
import type { Base, Site } from './site';

const STAGE =
  'prod(uction)?|pre-?prod|qa|uat|stable|stage|staging|test(ing)?|dev(el|elop|elopment)?|alpha|beta|canary|next|nightly|edge|live|lts|demo|sandbox|preview|integration|acceptance|releases?|latest';
const VERSION = 'v?\\d+(\\.(\\d+|x))+|v\\d+';
const LASTING_NAME = new RegExp(
  `^((${STAGE})([-_/.]?(v?\\d[\\d.x]*|eu|us|uk|asia|east|west))*|(${VERSION})([-_](${STAGE}))?|(env|environments?|deploy|releases|stable|prod|support|maint(enance)?)/.+)$`,
  'i',
);
const PIPELINES = [
  ...['.github/workflows', '.gitlab-ci.yml', '.circleci', '.buildkite', '.travis.yml', 'Jenkinsfile'],
  ...['azure-pipelines.yml', 'bitbucket-pipelines.yml', 'render.yaml', 'netlify.toml', '.releaserc*'],
];
/** A line about branches, with the list under it. */
const BRANCH_SETTING = /(?:branch|only:|refs\/heads\/|ref_name).*(?:\n\s*- [^\s:]+$)*/gim;
const MERGE_SUBJECT =
  /^Merge (?:(?:remote-tracking )?branch '(?<branch>[^']+)'.*?(?: into '?(?<into>[^\s']+)'?)?|pull request #\d+ from [^/]+\/(?<pulled>\S+))$/;
const MADE_HERE = /^(commit(?! \(merge\))|cherry-pick|revert|am)\b/;
const LOOK_BACK = '--max-count=20000';

/** Why a merged branch may still be wanted, as a sentence. */
export interface Unfinished {
  lasting(name: string): string | null;
  unbegun(branch: Branch): string | null;
}

/** Git is called four times, however many branches there are. */
export async function readUnfinished(site: Site, base: Base, locals: readonly Branch[]): Promise<Unfinished> {
  const log = ['log', '--no-show-signature'];
  const input = locals.map(({ name }) => `${HEADS}${name}\n`).join('');
  const [line, subjects, reflogs, pipelines] = await Promise.all([
    git(site, ['rev-list', '--first-parent', LOOK_BACK, base.commit, '--']),
    git(site, [...log, '--merges', LOOK_BACK, '--format=%s', base.commit, '--']),
    git(site, [...log, '--walk-reflogs', '--format=%gD %gs', '--stdin'], { input }),
    tryGit(site, ['grep', '-hI', '--no-color', '--no-line-number', '--no-column', '', base.commit, '--', ...PIPELINES]),
  ]);
  const mainLine = new Set(entriesOf(line));
  const merges = entriesOf(subjects).map((subject) => MERGE_SUBJECT.exec(subject)?.groups ?? {});
  const plain = (name = '') => name.replace(/^(refs\/heads|origin|upstream)\//, '');
  const taken = groupBy(merges, ({ branch, pulled }) => plain(branch ?? pulled));
  // Catching up with the default branch, or with its own upstream, is what any branch does.
  const gathering = new Set(
    merges.flatMap(({ branch, into }) => ([base.branch, into].includes(plain(branch)) ? [] : into)),
  );
  const moves = groupBy(entriesOf(reflogs), (entry) => entry.slice(HEADS.length, entry.indexOf('@{')));
  const deployed = new Set(
    pipelines.stdout.match(BRANCH_SETTING)?.flatMap((text) => text.replaceAll(HEADS, ' ').split(/[^\w./-]+/)),
  );

  return {
    lasting(name) {
      const times = taken.get(name)?.filter(({ into }) => into !== name).length ?? 0;
      if (LASTING_NAME.test(name)) return 'Its name is that of a long-lived branch.';
      if (deployed.has(name)) return 'It looks long-lived: a pipeline names it.';
      if (gathering.has(name)) return 'It looks long-lived: other branches were merged into it.';
      return times > 1 ? `It looks long-lived: it was merged ${times} times.` : null;
    },
    unbegun({ name, commit }) {
      const past = (moves.get(name) ?? []).map((entry) => entry.slice(entry.indexOf(' ') + 1));
      if (past.some((move) => MADE_HERE.test(move))) return null;
      const start =
        past.length === 1 ? /^branch: Created from (?![\da-f]{7,}$)(.+)/.exec(past[0] ?? '')?.[1] : undefined;
      const isCopy = start !== undefined && !start.endsWith(`/${name}`) && !taken.has(name);
      return mainLine.has(commit) || isCopy ? 'It has no commits of its own.' : null;
    },
  };
}
