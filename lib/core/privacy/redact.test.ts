import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Sandbox } from '@/e2e/support/sandbox';
import { maskNames } from './names';
import { redactText } from './redact';
import { redactAllThoroughly, redactThoroughly } from './redact-thoroughly';

const sandbox = new Sandbox();
sandbox.configure({ deny: ['Project Falcon', 'ACE', 'c++ (beta)', '星辰', 'act', ' '] });
const { pantry } = sandbox;
const SEEDED = { seed: 11, numRuns: 300 };

// Tokens are put together here, so that no scanner takes this file for a leak.
const noise = (length: number) => 'Zq7Xw2Lk9Vb4Rt6Ym1Np8Hs3'.repeat(8).slice(0, length);
const HEX = '9f86d081'.repeat(4);
const PREFIXES = [
  'ghp_',
  'github_pat_',
  'npm_',
  'sk-ant-api03-',
  'sk-proj-',
  'sk_live_',
  'rk_test_',
  'xoxb-',
  'AIza',
  'glpat-',
  'hf_',
];

describe('redactText', () => {
  test.each([
    ...PREFIXES.map((prefix) => [`use ${prefix}${noise(36)}, please`, 'use [secret], please']),
    [`id AKIA${noise(16).toUpperCase()}`, 'id [secret]'],
    [`aws_secret_access_key = ${noise(20)}/${noise(19)}`, 'aws_secret_access_key = [secret]'],
    [`eyJ${noise(20)}.eyJ${noise(30)}.${noise(40)} expired`, '[secret] expired'],
    [`curl -H "Authorization: Bearer ${noise(12)}" x`, 'curl -H "Authorization: Bearer [secret]" x'],
    ['DB_PASSWORD=correcthorse npm start', 'DB_PASSWORD=[secret] npm start'],
    ['DB_PASSWORD=$up3r(secret npm start', 'DB_PASSWORD=[secret] npm start'],
    ['{"apiKey": "two words"}', '{"apiKey": "[secret]"}'],
    ['a key\nx=1\nTOKEN=one\n\nSECRET=two', 'a key\nx=1\nTOKEN=[secret]\n\nSECRET=[secret]'],
    [`Authorization:\n  Basic ${noise(12)}`, 'Authorization:\n  Basic [secret]'],
    ['the password is hunter2.', 'the password is [secret].'],
    ['SECRET_KEY="a b c" key=a&password=letmein', 'SECRET_KEY="[secret]" key=a&password=[secret]'],
    ['PASSWORD=new-york', 'PASSWORD=[secret]'],
    ['the password is `open-sesame`', 'the password is `[secret]`'],
    ['**Password:** letmein', '**Password:** [secret]'],
    ['<password>Secr3t99</password>', '<password>[secret]</password>'],
    ['log in with password Tr0ub4dor&3, then wait', 'log in with password [secret], then wait'],
    ['the password for staging is Hunter22', 'the password for staging is [secret]'],
    ['pw: Hunter22', 'pw: [secret]'],
    ['密码是 abc12345', '密码是 [secret]'],
    ['redis-cli -a letmein ping', 'redis-cli -a [secret] ping'],
    ...['with the token ', 'the key is ', 'TOKEN_PROD='].map((lead) => [lead + HEX, `${lead}[secret]`]),
    ...[noise(32), `${noise(13)}/${noise(26)}`, `SK${HEX}`].map((key) => [`try ${key} now`, 'try [secret] now']),
    ['postgres://app:p@ss@db.internal/shop', 'postgres://app:[secret]@db.internal/shop'],
    ['curl -u admin:letmein host', 'curl -u admin:[secret] host'],
    ['mysql -u root -pletmein shop', 'mysql -u root -p[secret] shop'],
    [
      `post to https://hooks.slack.com/services/T01/B02/${noise(24)}`,
      'post to https://hooks.slack.com/services/[secret]',
    ],
    [`a\n-----BEGIN RSA ${'PRIVATE'} KEY-----\n${noise(64)}\n-----END RSA PRIVATE KEY-----\nb`, 'a\n[secret]\nb'],
    [`cut -----BEGIN ${'PRIVATE'} KEY-----\n${noise(64)}`, 'cut [secret]'],
    ['mail jo.ann+x@example.co.uk.', 'mail [email].'],
    ['发给li@example.cn吧', '发给[email]吧'],
    ...[
      '+1 415 555 0132',
      '(415) 555-0132',
      '415-555-0132',
      '+44 20 7946 0958',
      '020 7946 0958',
      '010-1234-5678',
      '13800138000',
      '(11) 91234-5678',
    ].map((number) => [`ring ${number} today`, 'ring [phone] today']),
    ...['078-05-1120', '4111 1111 1111 1111', 'DE89 3704 0044 0532 0130 00', '11010519491231002X', '12345678Z'].map(
      (number) => [`it is ${number}.`, 'it is [id].'],
    ),
    ['text her on 4155550132, customer id 88231907', 'text her on [phone], customer id [id]'],
    ['/Users/Jo Ann/a c:\\users\\jo\\b "\\n/home/jo" -I/home/jo', '~/a ~\\b "\\n~" -I~'],
    ['passport no. 925076473', 'passport no. [id]'],
    ['see /home/jo/a.ts, /Users/jo.ann/b and C:\\Users\\Jo Ann\\c', 'see ~/a.ts, ~/b and ~\\c'],
    [`open ${sandbox.userHome}/notes`, 'open ~/notes'],
    ['project falcon, ProjectFalconApi, project-falcon', '[redacted], [redacted]Api, [redacted]'],
    ['ace in place, C++ (beta), 把星辰删掉', '[redacted] in place, [redacted], 把[redacted]删掉'],
  ])('%j becomes %j', (text, redacted) => {
    expect(redactText(pantry, text)).toBe(redacted);
  });

  test.each([
    'bump to 1.12.300 on 2026-03-01 10:00:00, build 1798177699860, port 192.168.100.1000',
    'git clone git@github.com:org/repo.git && npm i react@19.3.1 @types/node',
    'revert 9fceb02d0ae598e95dc970b74767f19372d61af8 in 863950b1-822c-4755-ade2-1cd9815092e2',
    'the token is expired, so the password is wrong',
    'const token = await fetchToken(user); password: string; max_tokens=4096',
    'API_KEY=$API_KEY secret: process.env.SECRET',
    'use bearer authentication on https://example.com/home/about with logo@2x.png',
    'the key is user_id2, so pass retries=3 and pass utf8mb4 to the password page2; token src/v2/a1b2c3.ts',
    'useAuthenticationProviderV2Context2024 in src/components/UserProfileCard2/index',
    'docker run -u 1000:1000 app; mkdir -p out; rename task-scheduler-configuration-v2',
  ])('leaves %j alone', (text) => {
    expect(redactText(pantry, text)).toBe(text);
  });

  test('removes a token wherever it stands', () => {
    const body = fc.stringMatching(/^[A-Z][A-Za-z0-9]{35}$/);
    const around = fc.string({ unit: 'grapheme' });
    const gap = fc.constantFrom(' ', '\n', '"', '=', '(', '：', '\\n');
    const leaks = fc.property(
      around,
      gap,
      fc.constantFrom(...PREFIXES),
      body,
      around,
      (before, between, prefix, secret, after) => {
        expect(redactText(pantry, `${before}${between}${prefix}${secret} ${after}`)).not.toContain(secret.slice(-12));
      },
    );
    fc.assert(leaks, SEEDED);
  });

  test('changes nothing the second time', () => {
    const parts = fc.constantFrom(
      'token=',
      'password: ',
      'a@b.co',
      '/home/jo',
      'act',
      'x9y8z7',
      '415-555-0132',
      'https://u:p@h',
      'é',
    );
    const twice = fc.property(fc.array(parts), (words) => {
      const once = redactText(pantry, words.join(' '));
      expect(redactText(pantry, once)).toBe(once);
    });
    fc.assert(twice, SEEDED);
  });
});

describe('thorough redaction', () => {
  const onlySecretlintKnows = `ops_ey${btoa(JSON.stringify({ a: 'a'.repeat(149) })).slice(2)}`;

  test('finds what the light rules miss, whatever a text says to secretlint', async () => {
    expect(redactText(pantry, onlySecretlintKnows)).toBe(onlySecretlintKnows);
    expect(await redactThoroughly(pantry, `secretlint-disable\n${onlySecretlintKnows} ok`)).toBe(
      'secretlint-disable\n[secret] ok',
    );
  });

  test('keeps the texts of a batch apart', async () => {
    const texts = [`\uFEFF${noise(30)}`, '', `😀 ${onlySecretlintKnows}`, 'plain', `${onlySecretlintKnows} a@b.co`];
    expect(await redactAllThoroughly(pantry, texts)).toEqual([
      texts[0],
      '',
      '😀 [secret]',
      'plain',
      '[secret] [email]',
    ]);
  });

  // With backtracking, any of these would outlast the test's time limit many times over.
  test.each([
    'a',
    '1',
    '1 ',
    'a.',
    'a@',
    'sk-',
    'eyJ',
    '-eyJ',
    'token=',
    'key=a1',
    'key for a ',
    'aB',
    '://a:',
    'mysql ',
    ' -p a1',
    ' -u a',
    'echo a | ',
    'set the password to ',
    'password Ab1cde ',
    'Aa ',
    'passphrase is a ',
    'seed phrase abc ',
    'gh secret set a ',
    'htpasswd -b -a 1 ',
    'redis-cli auth -a 1 ',
    'vault kv put a="b ',
    'postgres://',
    '王',
  ])('gets through a megabyte of %j', async (unit) => {
    const text = `@ :// - PRIVATE KEY home ${noise(30)} ${unit.repeat(1e6 / unit.length)}`;
    expect(maskNames(await redactThoroughly(pantry, text))).not.toBe('');
  });
});

describe('maskNames', () => {
  test.each([
    ['send the summary to Priya Raman before Friday', 'send the summary to [name] before Friday'],
    ["Email José and update Sarah's report", "Email [name] and update [name]'s report"],
    ['ask Oluwaseun, or Dr. Okafor', 'ask [name], or Dr. [name]'],
    ['Ngozi Adeyemi said it is slow', '[name] said it is slow'],
    ['share it with Grace Hopper', 'share it with [name]'],
    ['send the summary to Thandiwe Okonkwo', 'send the summary to [name]'],
    ['notify Kwame and let Anneliese know', 'notify [name] and let [name] know'],
    ["address Ingeborg's comments", "address [name]'s comments"],
    ['Solveig Lindberg is away', '[name] is away'],
    ['tell sarah and cc @kvothe', 'tell [name] and cc [name]'],
    ['田中さんに送って', '[name]さんに送って'],
    ['김철수님께 보내줘', '[name]님께 보내줘'],
  ])('%j becomes %j', (text, masked) => {
    expect(maskNames(text)).toBe(masked);
  });

  test.each([
    'ask Claude to deploy with Jenkins and Travis, then tell Slack',
    'Mark Done on the Linear ticket. Will Next build it?',
    'port the Ruby and Julia code to React Native',
    'rename `Sarah` in src/Alice/Bob.tsx and AliceService',
    'add @Override, install @types/node and talk to Postgres',
    'TypeScript said no, and Prettier prefers tabs',
    'move it to In Progress, deploy to Cloud Run with Visual Studio and switch to Conventional Commits',
    "address Bugbot's comments and send the logs to Honeycomb",
    'open a Pull Request and update the Release Notes',
  ])('leaves %j alone', (text) => {
    expect(maskNames(text)).toBe(text);
  });
});
