// One history in which everything about one project says "zeppelin", and every way there is to read the record.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { COMMAND_GROUPS } from '@/cli/command-table';
import { locateProject } from '@/lib/core/projects/locate';
import { turnsAround } from '@/lib/history/sessions/turns';
import { listSources } from '@/lib/history/sources/list';
import { addLesson } from '@/lib/lessons/add/add';
import { addItem } from '@/lib/runs/backlog/backlog';
import { endTurn, newTurn } from '@/lib/runs/roles/engine';
import { switchRole } from '@/lib/runs/roles/log';
import { requireRole } from '@/lib/runs/roles/role';
import { adviceOf } from '@/lib/scores/advice';
import { statusLine } from '@/lib/scores/status/line';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import type { Proposal } from '@/lib/signals/proposals/proposal';
import { decide } from '@/lib/signals/proposals/verdict';
import { startTask } from '@/lib/tasks/start/start';
import { logRun } from '@/lib/tidy/history';
import { packageRoot } from '../support/environment';
import { bin, Sandbox } from '../support/sandbox';
import { RunningServer } from '../support/server';
import { nthRequest, Timeline } from '../support/timeline';

const SECRET = /zeppelin/i;
/** These act, or are what the other tests go through. Every other command is read, so a new one is too. */
const NOT_READERS = ['serve', 'open', 'mcp', 'init', 'uninstall', 'signal', 'verdict', 'forget', 'harvest'];
const TAKE_AN_ID = ['apply', 'prompt', 'show', 'run'];
const MORE_ARGUMENTS: Record<string, string[][]> = {
  proposals: [[], ['--all']],
  scores: [['--by', 'project']],
  digest: [['--week']],
  task: [['list']],
  tidy: [[], ['--history']],
};

let timeline: Timeline;
let client: string;
let shared: Proposal;
let before: Proposal[];

const exclude = (excluded: boolean) => timeline.sandbox.configure({ projects: { [client]: { excluded } } });

beforeAll(async () => {
  timeline = new Timeline(new Sandbox());
  const { sandbox } = timeline;
  client = sandbox.makeRepository('client');
  const inClient = { cwd: client };
  const deploy = { type: 'command', command: 'make changelog TARGET=zeppelin', failed: false, output: '' } as const;
  await timeline.repeat(3, ['Update the changelog and bump the version for zeppelin', deploy], inClient);
  await timeline.repeat(1, ['Update the changelog and bump the version']);
  await timeline.repeat(3, ['Benchmark the zeppelin orchard'], inClient);
  await timeline.repeat(2, ['Translate the zeppelin brochure'], inClient);
  for (let n = 0; n < 5; n++) await timeline.repeat(3, [nthRequest(n)], inClient);
  for (const { id, project, title } of await timeline.harvest()) {
    if (project === null) decide(sandbox.pantry, { id, verdict: 'accept', reason: 'Zeppelin ships weekly' });
    else if (!SECRET.test(title)) decide(sandbox.pantry, { id, verdict: 'reject', reason: 'Not for zeppelin' });
  }
  const location = locateProject(client);
  await startTask(sandbox.pantry, location, { session: 'A', goal: 'The zeppelin flies' });
  addLesson(sandbox.pantry, location, { text: 'Moor the zeppelin first', triggers: { topics: ['moor'] } });
  await addItem(sandbox.pantry, client, { goal: 'The zeppelin lands' });
  const unread = newTurn(sandbox.pantry, requireRole(sandbox.pantry, 'owner'));
  switchRole(sandbox.pantry, client, 'owner', true);
  await endTurn(sandbox.pantry, client, unread, 'unread', 'The zeppelin backlog is damaged');
  logRun(sandbox.pantry, { run: 'one', project: client, stopped: 'zeppelin.md is not committed' });

  before = await timeline.harvest();
  const found = before.find(({ project }) => project === null);
  if (!found) throw new Error('No pattern spans both projects.');
  shared = found;
  expect(shared.title + shared.draft).toMatch(SECRET);
  expect(adviceOf(logDueOutcomes(sandbox.pantry))).toHaveLength(1);
  exclude(true);
});

test('the start line, the context of a quote, tuning advice and the count of sources follow at once', async () => {
  const { pantry } = timeline;
  expect(statusLine(pantry)).not.toMatch(SECRET);
  expect(JSON.stringify(shared.evidence.map((sighting) => turnsAround(pantry, sighting)))).not.toMatch(SECRET);
  expect(adviceOf(logDueOutcomes(pantry))).toEqual([]);
  expect((await listSources(pantry))[0]).toMatchObject({ sessions: 1, leftOut: 23 });
  expect(timeline.proposals()).toMatchObject([{ id: shared.id, status: 'accepted', sessions: 1 }]);
});

test('no command shows its text, even before the next harvest', () => {
  const readers = Object.values(COMMAND_GROUPS)
    .flatMap((group) => Object.keys(group))
    .filter((name) => !NOT_READERS.includes(name));
  for (const name of readers) {
    for (const more of TAKE_AN_ID.includes(name) ? [[shared.id]] : (MORE_ARGUMENTS[name] ?? [[]])) {
      // An empty inbox explains itself only in words.
      const args = [name, ...more, ...(name === 'proposals' && more.length === 0 ? [] : ['--json'])];
      const { status, stdout, stderr } = timeline.sandbox.run(args, { cwd: timeline.project });
      expect([0, 1], `${args}: ${stderr}`).toContain(status);
      expect(stdout + stderr, String(args)).not.toMatch(SECRET);
    }
  }
});

test('no MCP tool does', async () => {
  const mcp = new Client({ name: 'test', version: '1' });
  const { env } = timeline.sandbox;
  await mcp.connect(new StdioClientTransport({ command: process.execPath, args: [bin, 'mcp'], cwd: client, env }));
  onTestFinished(() => mcp.close());
  const readers = (await mcp.listTools()).tools.filter(({ annotations }) => annotations?.readOnlyHint);
  const calls = readers.flatMap(({ name }) =>
    [client, timeline.project].map((project) => mcp.callTool({ name, arguments: { all: true, project } })),
  );
  const answers = JSON.stringify(await Promise.all(calls));
  expect(answers).toContain(shared.id);
  expect(answers).not.toMatch(SECRET);
});

test('no page or export does', async () => {
  const server = new RunningServer(timeline.sandbox);
  onTestFinished(async () => void (await server.stop()));
  await server.ready();
  const routes = fs
    .readdirSync(path.join(packageRoot, 'app'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /(page\.tsx|route\.ts)$/.test(file) && !file.startsWith('_'))
    .map((file) => `/${path.dirname(file).replaceAll('\\', '/')}`);
  const { harness, session } = shared.evidence[0] ?? {};
  const addresses = [
    ...routes.flatMap((route) => (route.includes('[id]') ? before.map(({ id }) => route.replace('[id]', id)) : route)),
    ...routes
      .filter((route) => route.endsWith('/export'))
      .flatMap((route) => ['csv', 'json'].map((as) => `${route}?format=${as}`)),
    ...['accepted', 'rejected', 'queued'].map((tab) => `/signals?tab=${tab}`),
    ...['/ledger?tab=sessions', '/ledger?q=the', `/ledger/session?harness=${harness}&id=${session}`],
    ...['/ledger', '/tasks', '/tasks/export', '/lessons'].map((page) => `${page}?format=json&project=${client}`),
  ];
  const pages = new Map<string, string>();
  for (const address of addresses) pages.set(address, await (await server.fetch(address)).text());
  expect(addresses.filter((address) => SECRET.test(pages.get(address) ?? ''))).toEqual([]);
  for (const address of ['/ledger', '/outcomes/export?format=csv', `/signals/${shared.id}`])
    expect(pages.get(address), address).toMatch(/changelog/);
});

test('letting it back in restores every proposal and verdict', async () => {
  await timeline.harvest();
  exclude(false);
  const gist = ({ id, status, title, draft, reason, evidence }: Proposal) => [
    id,
    status,
    title,
    draft,
    reason,
    evidence,
  ];
  expect((await timeline.harvest()).map(gist).sort()).toEqual(before.map(gist).sort());
});
