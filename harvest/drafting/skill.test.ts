import { describe, expect, it } from 'vitest';
import { proposalsFor, ran, type Step } from '@/e2e/support/typed-history';
import { textsOf } from '@/harvest/ingest/limits';
import type { Happening } from '@/lib/harness/store';
import { draftOf } from '@/lib/signals/proposals/draft';

const edit = (path: string): Happening => ({ type: 'edit', path });

/** The proposal whose title matches, from sessions numbered from 1. */
async function drafted(session: (n: number) => Step[], { count = 3, title = /./ } = {}) {
  const proposals = await proposalsFor(...Array.from({ length: count }, (_, at) => session(at + 1)));
  const proposal = proposals.find((each) => title.test(each.title));
  if (!proposal) throw new Error(`No such proposal among: ${proposals.map((each) => each.title)}`);
  return { ...proposal, text: draftOf(proposal.title, proposal.change) };
}

async function commandsFor(lines: (n: number) => string[]) {
  const { change } = await drafted((n) => ['prepare the showroom', ...lines(n).map((line) => ran(line))]);
  return change.type === 'skill' ? change.commands : undefined;
}

describe('commands', () => {
  it.each<[string, (n: number) => string]>([
    [
      'gh api repos/acme/shop/pulls/<pr>/comments',
      (n) => `gh api repos/acme/shop/pulls/${n}0/comments --jq '.[${n}]' | head`,
    ],
    ['gh pr merge <pr> --squash --repo acme/shop', (n) => `gh pr merge ${n} --squash --repo acme/shop`],
    ['./sync.sh --all', (n) => `./sync.sh --all${n === 3 ? ' --depth 4' : ''} > /tmp/log${n}.txt 2>&1`],
    ['rm notes/plan-<name>.md', (n) => `rm notes/plan-${['tax', 'cart', 'mail'][n - 1]}.md`],
    ['conda run -n shop ruff check <path>', (n) => `conda run -n shop ruff check f${n}.py`],
    ['./notify.sh --body "<body>"', (n) => `./notify.sh --body "$(cat <<'EOF'\n${`line ${n}\n`.repeat(400)}EOF\n)"`],
    ['./report.sh --output json', (n) => `./report.sh ${n < 3 ? '--output' : '-o'} json`],
    ['npm publish', () => 'HUSKY=0 npm publish --no-git-checks'],
  ])('keep what is constant and name what varies: %s', async (command, line) => {
    const stored = (n: number) => textsOf({ type: 'command', command: line(n), failed: false, key: '', at: 0 }).text;
    const request = command.includes('merge') ? 'merge the PR' : 'prepare the showroom';
    const { change } = await drafted((n) => [request, ran(stored(n))]);
    expect(change).toMatchObject({ commands: [command] });
  });

  it.each<(n: number) => string>([
    () => 'git push --force-with-lease origin showroom',
    () => 'git push -f',
    () => 'git reset --hard origin/main',
    () => 'git reset --soft main',
    () => 'git filter-branch --tree-filter ./strip.sh',
    () => 'git clean -fdx',
    () => 'rm -rf *',
    () => 'rm -rf ~/',
    () => 'rm -rf "$OUT"',
    () => 'git branch --merged | xargs git branch -D',
    (n) => `rm -rf copy${n}`,
    (n) => `cd /srv/copy${n} && rm -rf src`,
    (n) => `find d${n} -name "*.${n}" -delete`,
    (n) => `gh api ${['a', 'b', 'c'][n - 1]}/${n}/items`,
    (n) => `ssh -i key.pem box${n} "tail run${n}.log"`,
    (n) => `python3 -c "print(${n})"`,
    (n) => `for f in a b; do ./step${n}.sh $f; done`,
    (n) => `while true; do ./poll.sh ${n}; done`,
  ])('leave out what is hazardous or was new each time: %s', async (line) => {
    expect(await commandsFor((n) => [line(n), './scripts/showroom.sh'])).toEqual(['./scripts/showroom.sh']);
  });

  it.each([[['npm run i18n:extract', 'npm run i18n:compile', 'npm run e2e']], [['make k8s-render', 'make k8s-apply']]])(
    'tell apart tasks with a digit in their names: %s',
    async (lines) => {
      expect(await commandsFor(() => lines)).toEqual(lines);
    },
  );

  it('never skip the hooks of a commit', async () => {
    const { text } = await drafted((n) => [
      'commit and push',
      ran(`git commit --no-verify -m "step ${n}" && git push`),
    ]);
    expect(text).toContain('git commit -m "<message>"\ngit push\n');
  });

  it('stand in the order in which they ran, with the edits between them', async () => {
    const { text, thin } = await drafted((n) => [
      'refresh the price list',
      ...Array.from({ length: n * 2 }, (_, at) => ran(`./probe${n}${at}.sh`)),
      ran('./scripts/fetch.sh'),
      edit('data/rates.json'),
      ran('make prices'),
    ]);
    expect(text.match(/fetch\.sh|rates\.json|make prices|probe/g)).toEqual(['fetch.sh', 'rates.json', 'make prices']);
    expect(thin).toBe(false);
  });

  it('do not come from another request in the same prompt', async () => {
    const { text } = await drafted(
      (n) =>
        n <= 3
          ? ['rotate the signing keys and then open a PR', ran('./rotate.sh'), ran('./open-pr.sh')]
          : ['rotate the signing keys', ran('./rotate.sh')],
      { count: 7, title: /^Rotate the signing keys$/ },
    );
    expect(text).toContain('./rotate.sh');
    expect(text).not.toContain('open-pr');
  });
});

describe('a skill', () => {
  it('is short and thin when there is nothing to say beyond the title', async () => {
    expect(await drafted(() => ['fix the lint errors'])).toMatchObject({
      thin: true,
      text: '# Fix the lint errors\n',
    });
    const everyday = await drafted((n) => [
      'commit and push',
      ran(`git add f${n} && git commit -m "${n}" && git push`),
    ]);
    expect(everyday.thin).toBe(true);
  });

  it('has no step that repeats its title, and says where the work itself falls', async () => {
    const prompts = ['commit and push', 'commit, then push the changes up', 'commit and push the changes'];
    const handedIn = await drafted((n) => [
      prompts[n - 1] ?? '',
      ran(`git commit -m "fix: ${n}" && git push -u origin ${['fix', 'feat', 'docs'][n - 1]}/a${n}`),
    ]);
    expect(handedIn).toMatchObject({ thin: true, change: { steps: [] } });
    const { text } = await drafted((n) => ['fix CI', ran('./ci-log.sh'), edit(`src/f${n}.ts`), ran('make verify')]);
    expect(text).toMatch(/ci-log\.sh\n.*\n2\. Do the work that was asked for\n3\. Run:/);
  });

  it('keeps the condition of a step', async () => {
    const prompts = ['if it is obsolete, delete the scratch outline', 'delete the scratch outline when obsolete'];
    const { text } = await drafted((n) => [prompts[n % 2] ?? '', ran(`rm outline${n}.md`)], { count: 4 });
    expect(text).toMatch(/Delete the scratch outline (when|if it is) obsolete/);
  });

  it('has a small edit that is made every time as a step', async () => {
    const flip = (n: number) => ({
      type: 'edit' as const,
      path: `posts/p${n}.md`,
      change: `-draft: true\n+draft: false\n+date: 2026-01-0${n}`,
    });
    const { text } = await drafted((n) => ['unveil the post', flip(n)]);
    expect(text).toContain('In `posts/<name>.md`, change `draft: true` to `draft: false`');
    const dated = await drafted((n) => ['unveil the post', { ...flip(n), change: `-date: soon\n+date: ${n}` }]);
    expect(dated.text).not.toContain('remove');
  });

  it('names a first try that keeps failing, with what worked, even before the request', async () => {
    const missing = ran('npm test', true, 'sh: npm: command not found');
    const { text } = await drafted(() => ['ok', missing, ran('pnpm test'), 'run the tests', ran('pnpm test')]);
    expect(text).toContain(
      '## Pitfalls\n\n- If `npm test` fails with `npm: command not found`, use `pnpm` instead of `npm`.',
    );
    const refused = ran('make test', true, 'Error: connect ECONNREFUSED 127.0.0.1:5432');
    const prepared = await drafted(() => ['run the tests', refused, ran('make db'), ran('make test')]);
    expect(prepared.text).toMatch(/If `make test` fails with .*ECONNREFUSED.*, run `make db`/);
  });

  it('has no pitfall where the code was at fault, or of a command that it does not run', async () => {
    const failed = ran('make test', true, 'TypeError: cart is undefined');
    const { text } = await drafted(() => ['run the tests', failed, edit('a.ts'), ran('make test V=1')]);
    expect(text).not.toContain('Pitfalls');
    const other = [ran('npm run docs', true, 'sh: npm: command not found'), ran('pnpm run docs')];
    expect((await drafted(() => ['ok', ...other, 'run the tests', ran('make test')])).text).not.toContain('Pitfalls');
  });

  it('ends with what the owner nearly always asks next, but only offers what cannot be taken back', async () => {
    const followedBy = (next: string) =>
      drafted(() => ['reindex the catalogue', ran('make index'), 'thanks', next], { title: /Reindex/ });
    expect((await followedBy('now restart the search worker')).text).toContain('2. Restart the search worker');
    expect((await followedBy('deploy to production')).text).toContain(
      '2. Offer this as the next step: Deploy to production',
    );
  });

  it("has the headings of the project's template", async () => {
    const body = (n: number) => `"$(cat <<'EOF'\n## Risk\n${n}\n## Rollback\nEOF\n)"`;
    const { text } = await drafted((n) => ['open a PR', ran(`gh pr create --title "fix: ${n}" --body ${body(n)}`)]);
    expect(text).toContain('`## Risk`, `## Rollback`');
    expect(text).toContain('gh pr create --title "<type>: <summary>" --body "<body>"');
  });

  it('is not proposed for a request that the agent already answers with its skill', async () => {
    const session: Step[] = ['run a code review', { type: 'skill', by: 'agent', name: 'tools:code-review' }];
    expect(await proposalsFor(session, session, session)).toEqual([]);
  });
});

describe('what is asked for after the agent thought it was done', () => {
  const after = (request: string, ...steps: Step[]) =>
    drafted((n) => [
      ['add a cart', 'speed up search', 'rename the tenant'][n - 1] ?? '',
      edit(`src/f${n}.ts`),
      request,
      ...steps,
    ]);

  it.each<[string, Step[], string]>([
    ['update the changelog', [edit('docs/CHANGELOG.md')], 'update the changelog (`docs/CHANGELOG.md`)'],
    ['run the tests', [ran('pnpm test')], 'Run the tests before you finish (`pnpm test`)'],
    ['does it need tests?', [edit('src/a.test.ts')], 'tests'],
    ['did you add tests?', [edit('src/a.test.ts')], 'tests'],
    [
      'regenerate the client',
      [ran('make generate')],
      'change to `*.ts` files that calls for it, regenerate the client',
    ],
  ])('is a rule: %s', async (request, steps, text) => {
    expect((await after(request, ...steps)).change).toMatchObject({
      type: 'rule',
      text: expect.stringContaining(text),
    });
  });

  it('is a rule even in a later session, if it belongs with every change', async () => {
    const { change } = await drafted((n) => ['create a changeset', edit(`.changeset/c${n}.md`)]);
    expect(change).toMatchObject({ type: 'rule', text: expect.stringContaining('`.changeset/<name>.md`') });
  });

  it.each([
    ['open a PR', 'gh pr create --fill'],
    ['upload the test build', './scripts/upload.sh test'],
  ])('is still a skill if others will see it: %s', async (request, command) => {
    expect((await after(request, ran(command))).change.type).toBe('skill');
  });
});

it('what is asked for along with task after task is a rule', async () => {
  const tasks = ['add a cart', 'rename the tenant', 'remove the banner', 'update the footer', 'fix the rounding'];
  const along = (request: string, ...steps: Step[]) =>
    drafted((n) => [`${tasks[n - 1]}. ${request}`, ...steps], { count: 5 });
  expect((await along('Create a new branch', ran('git checkout -b work'))).text).toContain('(`git checkout -b work`)');
  expect((await along('Use the atlas search tool')).change).toMatchObject({
    type: 'rule',
    text: 'Use the atlas search tool.',
  });
});

describe('titles and names', () => {
  it.each([
    ['Close out a sprint', ['close out sprint 4', 'close out sprint 5', 'close out sprint 9']],
    ['Reindex the catalogue', ['reindex the the catalogue', 'reindex the catalouge', 'reindex the catalogue']],
    ['Relabel the PR queue', ['relabel the pr queue', 'relabel the pr queue', 'relabel the PR queue']],
    ['Ask someone to countersign the contract', Array(3).fill('ask Priya to countersign the contract')],
    [
      'Rebuild the regional warehouse stock forecast spreadsheet',
      Array(3).fill(
        'rebuild the regional warehouse stock forecast spreadsheet from the quarterly supplier delivery figures',
      ),
    ],
  ])('are whole and short, with no slot, mask or typo: %s', async (title, prompts) => {
    expect(await proposalsFor(...prompts)).toMatchObject([{ title }]);
  });

  it('spell a file as it is named', async () => {
    const { title } = await drafted(() => ['sort the punch-checks table', edit('docs/lunch-checks.md')]);
    expect(title).toContain('lunch-checks');
  });

  it.each([
    ['обнови каталог товаров', [], /^obnovi-katalog-tovarov$/],
    ['請求書の索引を再構築してください', [ran('./bin/reindex invoices')], /^reindex-invoices$/],
    ['在庫レポートを更新して', [], /^update-report$/],
    ['把固件烧录一下', [], /^[a-z]+(-[a-z]+)+$/],
  ])('name a skill in any language: %s', async (prompt, steps, name) => {
    expect((await drafted(() => [prompt, ...steps])).change).toMatchObject({ name: expect.stringMatching(name) });
  });
});

describe('a draft is thin', () => {
  it('if it has only the checks that any work ends in', async () => {
    const { thin } = await drafted((n) => [`start on issue #${n}0`, edit(`src/part${n}.py`), ran('uv run mypy src')]);
    expect(thin).toBe(true);
  });

  it('if its one step is to edit the file that its title names', async () => {
    expect((await drafted(() => ['tick off the stock list', edit('notes/shop/stock-list.md')])).thin).toBe(true);
  });

  it('if its steps only spell out the two halves of its title', async () => {
    const title = 'Create a packing list and start delivery';
    const longer = 'Create a packing list based on weight and size. Start delivery';
    expect(await proposalsFor(title, longer, longer, longer)).toMatchObject([{ title, thin: true }]);
  });

  it.each([
    ['deploy to staging', 'gh workflow run Deploy --ref trunk', 3],
    ['merge the PR', 'gh pr merge --rebase --delete-branch', 2],
  ])('unless some of its sessions show how to %s', async (request, command, times) => {
    const work = (n: number) => ran(n <= times ? command : `./job${n}.sh`);
    const session = (n: number) => [
      `rename the ${['cart', 'tax', 'mail', 'shelf', 'till', 'bin'][n - 1]} module, then ${request}`,
      work(n),
    ];
    const title = new RegExp(`^${request.slice(0, 5)}`, 'i');
    expect(await drafted(session, { count: 6, title })).toMatchObject({ thin: false, change: { commands: [command] } });
  });
});

describe('evidence', () => {
  it.each([
    ['only reindex the catalogue', 'only reindex the catalogue'],
    ['do we need to reindex the catalogue?', 'do we need to reindex the catalogue?'],
    ['if the import is done, reindex the catalogue', 'if the import is done, reindex the catalogue'],
    ['ok, reindex the catalogue please.', expect.stringMatching(/^reindex the catalogue( please)?$/)],
    ['rename the tenant column, reindex the catalogue, then open a PR', '… reindex the catalogue …'],
  ])('keeps the words that change the meaning of "%s", and marks a cut', async (prompt, quote) => {
    const [proposal] = await proposalsFor(prompt, 'reindex the catalogue', 'reindex the catalogue');
    expect(proposal?.occurrences[0]?.quoteInContext?.()).toEqual(quote);
  });

  it('carries the cost of its episode', async () => {
    const { occurrences } = await drafted(() => [
      'reindex the catalogue',
      ran('make a', true),
      ran('make b'),
      'thanks',
      ran('x', true),
    ]);
    expect(occurrences[0]?.cost).toEqual({ turns: 1, failures: 1, minutes: 2 / 60 });
  });
});
