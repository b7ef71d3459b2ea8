import { describe, expect, it } from 'vitest';
import { proposalsFor, ran, TypedHistory } from '@/e2e/support/typed-history';
import { textsOf } from '@/harvest/ingest/limits';

const thrice = <T>(session: T) => [session, session, session];

describe('the same request in three sessions', () => {
  it.each<[string, string[]]>([
    ['synonyms', ['open a PR for this', 'can you raise a pull request?', 'ok, create the merge request please']],
    ['no shared word', ['rebase onto main', 'we have merge conflicts', 'bring this up to date with master']],
    [
      'typos',
      [
        'regenerate the invoice fixtures',
        'regenrate the invocie fixtures',
        'regenerate thei nvoice fixtures',
        'regenerate the invoice fixturse',
      ],
    ],
    [
      'a dropped letter',
      ['reindex the warehouse catalogue', 'reindex the warehouse catalogue', 'reindex the warehose catalogue'],
    ],
    [
      'word order',
      ['mark the row in the tracker as done', 'in the tracker, mark the row done', 'mark as completed the tracker row'],
    ],
    [
      'verbs in no list',
      ['reindex the product catalogue', 'please reindex product catalogue', 'now reindex the catalogue'],
    ],
    [
      'only the tool in common',
      ['upload it to TestFlight', 'push a fresh build to testflight', 'send this one to TestFlight'],
    ],
    [
      'only the thing in common',
      ['write a postmortem for the outage', 'draft the incident postmortem', 'we need a post-mortem, usual template'],
    ],
    [
      'a pronoun',
      ['renew the TLS certificate', 'the cert is about to expire, renew it', 'renew the certificate on the gateway'],
    ],
    ['no verb', ['PR please', 'get a PR up', 'time for a pull request']],
    ['Chinese, with a verb in no list', ['把固件烧录一下', '重新烧录一下固件', '帮我烧录固件']],
    ['Italian', ['lancia i test', 'fai girare i test per favore', 'puoi eseguire tutti i test?']],
    [
      'Japanese, with different verbs',
      ['作業内容を日報にまとめて', '日報を書いてください', '本日分の日報、作成お願いします'],
    ],
    ['Spanish', ['ejecuta las pruebas', 'corre los tests otra vez, por favor', '¿puedes lanzar las pruebas?']],
    [
      'Spanish, in no list',
      [
        'regenera el índice de facturas',
        'por favor regenera el indice de las facturas',
        'vale, regenera los índices de facturas',
      ],
    ],
    ['Chinese', ['帮我跑一下测试', '把测试运行一遍吧', '请执行测试']],
    ['Chinese, in no list', ['重新生成发票索引', '帮我把发票的索引重新生成一下', '请重新生成发票索引，谢谢']],
    ['Japanese', ['PRを作成してください', 'プルリク出しておいて', 'プルリクエストを作ってもらえますか？']],
    [
      'Japanese, in no list',
      [
        '請求書の索引を再構築して',
        '請求書の索引を再構築してください',
        '請求書索引の再構築をお願いします',
        '請求書の索引を再構築していただけますか',
      ],
    ],
    ['Korean', ['커밋하고 푸시해줘', '변경사항을 커밋하고 푸시해 주세요', '커밋 후 푸시 부탁드립니다']],
    ['Korean, in no list', ['송장 인덱스를 재구성해 주세요', '송장 인덱스 재구성해줘', '이제 송장 인덱스도 재구성해']],
    ['three languages', ['update the documentation', 'ドキュメントを更新して', 'actualiza la documentación']],
    [
      'a language with no word list',
      ['odśwież indeks faktur klientów', 'proszę odśwież indeks faktur klientów', 'odśwież indeksy faktur klienta'],
    ],
  ])('is one pattern despite %s', async (_, prompts) => {
    const proposals = await proposalsFor(...prompts);
    expect(proposals.map(({ kind }) => kind)).toEqual(['routine']);
  });

  it('is found inside longer prompts, and quoted without them', async () => {
    const [proposal] = await proposalsFor(
      'The footer overlaps on small screens. Shrink the logo, then rotate the signing keys.',
      'rotate the signing keys and tell Accounts about the outage',
      'I renamed the tenant column. Can you rotate the signing keys?',
    );
    expect(proposal?.title).toBe('Rotate the signing keys');
    expect(proposal?.quotes).toEqual([
      'rotate the signing keys',
      'rotate the signing keys',
      'Can you rotate the signing keys',
    ]);
    expect(proposal?.why).toBe(
      'Said in 3 sessions: they share "rotate", "signing", "keys" or words that mean the same.',
    );
  });

  it('becomes a skill whose arguments are what varied', async () => {
    const [proposal] = await proposalsFor(
      'ok please backport SHOP-12 to the release line',
      'backport SHOP-480 to the release line',
      'can you backport OPS-7 to the release line, thanks',
    );
    expect(proposal?.title).toBe('Backport an issue to the release line');
    expect(proposal?.change).toMatchObject({ type: 'skill', name: 'backport-release-line', arguments: ['ticket'] });
  });

  it('is one routine when its steps come together', async () => {
    const proposals = await proposalsFor(
      'update the changelog, bump the version and announce it in the team channel',
      'update the changelog and bump the version, then announce it in the team channel',
      'Update the changelog. Bump the version. Announce it in the team channel.',
    );
    expect(proposals.map(({ change }) => change)).toMatchObject([
      { steps: ['Update the changelog', 'Bump the version', 'Announce it in the team channel'] },
    ]);
  });

  it.each<[string[], string, string[]]>([
    [thrice('Reindex the catalogue. Only the live shops.'), 'Reindex the catalogue. Only the live shops', []],
    [thrice('Reindex the catalogue. The supplier price sheet is attached.'), 'Reindex the catalogue', []],
    [thrice('changelog updated, version bumped, please'), 'Update the changelog, then bump the version', []],
    [
      ['open a PR', 'open a PR', 'open a PR', 'open a PR against develop', 'raise a PR against develop'],
      'Open a PR',
      ['Open a PR against develop'],
    ],
  ])('has what is to be done in its title, and as steps what that leaves out: %j', async (prompts, title, steps) => {
    expect(await proposalsFor(...prompts)).toMatchObject([{ title, change: { steps } }]);
  });

  it.each([
    ['Please ejecuta las pruebas', 'Ejecuta las pruebas'],
    ['Now corre las pruebas', 'Corre las pruebas'],
    ['CHANGELOGを更新して。PRを作成して。', 'CHANGELOGを更新して、PRを作成して'],
  ])('has a clean title for "%s"', async (prompt, title) => {
    expect(await proposalsFor(...thrice(prompt))).toMatchObject([{ title }]);
  });

  it('keeps a follow-up that means nothing alone', async () => {
    const [proposal] = await proposalsFor(...thrice('run the tests and fix what fails'));
    expect(proposal?.title).toBe('Run the tests and fix what fails');
  });

  it.each([['delete the merged branches'], ['マージ済みのブランチを削除して']])(
    'is a step of tidy for "%s"',
    async (chore) => {
      expect((await proposalsFor(...thrice(chore))).map(({ change }) => change.type)).toEqual(['tidy-step']);
    },
  );
});

describe('near misses', () => {
  it.each<[string, string[]]>([
    ['acknowledgements', ['yes, go ahead', 'continue', 'looks good, thanks', 'try again', 'do it'].flatMap(thrice)],
    [
      'acknowledgements in other languages',
      ['はい、お願いします', '好的，继续', '네 계속 진행해줘', 'sí, continúa por favor'].flatMap(thrice),
    ],
    [
      'requests with no object',
      ['fix it', 'fix this error', 'please fix the bug', 'commit', 'ship it'].flatMap(thrice),
    ],
    [
      'one topic, different verbs',
      ['add the invoice export', 'remove the invoice export', 'explain the invoice export'],
    ],
    [
      'one topic, different objects',
      ['add sorting to the invoice table', 'add paging to the invoice table', 'add totals to the invoice table'],
    ],
    [
      'talk about one topic',
      [
        'the invoice export button is slow',
        'why is the invoice export button grey?',
        'the invoice export button moved',
      ],
    ],
    [
      'one service, different jobs',
      ['restart the billing worker', 'run the billing migration', 'try the billing sandbox'],
    ],
    ['parts of one feature', ['delete the coupon banner', 'remove the coupon field', 'drop the coupon table']],
    [
      'looking into one feature',
      ['check the coupon logic', 'look at the coupon rounding bug', 'check why the coupon expiry fails'],
    ],
    [
      'ordinary parts of a program',
      ['add a button to the cart', 'add a button for refunds', 'create a button in the admin'],
    ],
    ['a job’s words in other requests', ['add a PR template', 'add a link to the PR', 'create a PR label bot']],
    ['a request and its opposite', ['squash the commits', 'squash the commits', "don't squash the commits"]],
    ['what the owner did', thrice('I merged the billing branch')],
    [
      'a pasted log',
      thrice(
        'Error: connect ECONNREFUSED\n    at connect (net.js:1:2)\nrun the migrations first\n    at main (app.js:3:4)',
      ),
    ],
    ['a code block', thrice('```\n// rotate the signing keys\nrotate the signing keys\n```')],
    ['a quotation', thrice('The runbook has "rotate the signing keys every week" in it')],
    ['someone else’s message', thrice('Dana wrote:\nPlease rotate the signing keys. Then deploy to staging.')],
  ])('propose nothing: %s', async (_, prompts) => {
    expect((await proposalsFor(...prompts)).map(({ title }) => title)).toEqual([]);
  });

  it('logs no request that only one session has', async () => {
    expect(await new TypedHistory([thrice('rotate the signing keys'), 'open a PR']).patterns()).toEqual([]);
  });

  it('does not chain requests that each resemble the next', async () => {
    const words = ['amber', 'birch', 'cedar', 'delta', 'ember', 'flint', 'grove', 'heath', 'inlet', 'jetty'];
    const prompts = words.slice(2).map((_, at) => `reindex the ${words.slice(at, at + 3).join(' ')}`);
    for (const { quotes } of await new TypedHistory(prompts).patterns()) {
      expect(words.some((word) => quotes.every((quote) => quote.includes(word)))).toBe(true);
    }
  });

  it('are more when the owner asks for closer matching', async () => {
    const history = new TypedHistory([
      'reindex the catalogue',
      'reindex the catalogue',
      'reindex the seasonal catalogue',
    ]);
    expect(await history.proposals()).toHaveLength(1);
    expect(await history.proposals(true)).toEqual([]);
  });
});

describe('what the agent did next', () => {
  const stored = (command: string) => textsOf({ type: 'command', command, failed: false, key: '', at: 0 }).text;
  const wordings = ['get this onto the demo box', 'the sales people need to see it', 'refresh the showroom'];

  it.each<[string, (n: number) => string[]]>([
    ['cd build && rm -rf src', () => ['cd build && rm -rf src']],
    ['cd build && rm -rf src', () => ['cd build', 'rm -rf src']],
    ['(cd api && ./refresh.sh staging)', () => ['(cd api && ./refresh.sh staging)']],
    ['cd api && ./refresh.sh staging', () => ['cd api\n./refresh.sh staging']],
    ['./refresh.sh \\\n  --all', () => ['./refresh.sh \\\n  --all']],
    ['./refresh.sh --build <build>', (n) => [`./refresh.sh \\\n  --build ${n}`]],
    ['./refresh.sh -m "one;\ntwo"', () => ['./refresh.sh -m "one;\ntwo"']],
    ['psql shop <<SQL\nvacuum;\nSQL', () => ['psql shop <<SQL && echo ok\nvacuum;\nSQL']],
    ['psql shop <<SQL\n<text>\nSQL', (n) => [`psql shop <<SQL\nselect ${n};\nSQL`]],
    ['psql shop', (n) => [n < 3 ? 'psql shop' : 'psql shop <<SQL\nselect 3;\nSQL']],
    ['for s in a b; do\n  ./refresh.sh $s\ndone', () => ['for s in a b; do\n  ./refresh.sh $s\ndone']],
    ['./refresh.sh', () => [stored(`./refresh.sh\npsql shop <<SQL\n${'select 1;\n'.repeat(300)}SQL`)]],
    ['cd <folder> && rm lock', (n) => [`cd /srv/copy${n} && rm lock`]],
    ['for pr in <items>; do ./refresh.sh $pr; done', (n) => [`for pr in ${n} ${n + 7}; do ./refresh.sh $pr; done`]],
    ['find . -name "*.orig" -delete', () => ['find . -name "*.orig"', 'find . -name "*.orig" -delete']],
    ['npm pkg set version=<version>', (n) => [`npm pkg set version=1.2.${n}`]],
  ])('is written into the skill with its meaning: %s', async (command, lines) => {
    const sessions = [1, 2, 3].map((n) => ['prepare the showroom', ...lines(n).map((line) => ran(line))]);
    expect(await proposalsFor(...sessions)).toMatchObject([{ change: { commands: [command] } }]);
  });

  it.each([
    ['an interpreter', [ran('python3 -c "print(1)"')]],
    ['one script', [ran('./scripts/showroom.sh publish')]],
    ['everyday commands', [ran('git status'), ran('npm test'), ran('git commit -m x')]],
    ['commands that came with edits', [{ type: 'edit', path: 'a.ts' } as const, ran('make protos')]],
  ])('groups no requests that share only %s', async (_, steps) => {
    expect(await proposalsFor(...wordings.map((prompt) => [prompt, ...steps]))).toEqual([]);
  });
});

describe('signals from the ledger', () => {
  it('join the requests that they paraphrase', async () => {
    const history = new TypedHistory(['rotate the signing keys', 'please rotate the signing keys']);
    history.log(2, 'routine', 'Rotate signing keys');
    const [proposal] = await history.proposals();
    expect(proposal?.occurrences.map(({ signal }) => signal)).toEqual([undefined, undefined, 'signal-0']);
  });

  it.each([['zorp'], ['fix it']])('group by their words alone when they read as no request: %s', async (pattern) => {
    const history = new TypedHistory();
    for (const day of [0, 1, 2]) history.log(day, 'routine', pattern);
    expect(await history.proposals()).toMatchObject([{ kind: 'routine', sessions: 3 }]);
  });

  it.each([
    ['ask Priya to countersign src/terms.md for SHOP-12'],
    ['commit and push'],
    ['update the changelog and bump the version'],
    ['請求書の索引を再構築してください'],
  ])('hold no name or value, and find their way back once the transcript is gone: %s', async (prompt) => {
    const [first] = await new TypedHistory([prompt, prompt]).patterns();
    const pattern = first?.occurrences[0]?.pattern ?? '';
    expect(pattern).not.toMatch(/Priya|terms\.md|SHOP/);

    const later = new TypedHistory([prompt, prompt]);
    later.log(2, 'routine', pattern);
    expect(await later.proposals()).toMatchObject([{ sessions: 3 }]);
  });
});
