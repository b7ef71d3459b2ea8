// What the dashboard costs, with a stand-in for an open page: it loads the inbox whenever a browser would.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import readline from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Sandbox } from '@/e2e/support/sandbox';
import { RunningServer } from '@/e2e/support/server';
import type { Happening } from '@/lib/harness/store';
import type { LiveState } from '@/lib/views/live';

const LINK_TO_PROPOSAL = /href="\/signals\/\w+-[\da-f]{8}/;
const CALL_EVERY_MS = 2000;
/** Long enough for several of the detections that tool calls wait for. */
const CALLS = 60;
const TICKS_PER_SECOND = 100;

async function withServer<T>(
  env: Record<string, string>,
  work: (server: RunningServer, sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  const sandbox = new Sandbox();
  Object.assign(sandbox.env, env);
  const server = new RunningServer(sandbox);
  try {
    return await work(server, sandbox);
  } finally {
    await server.stop();
    sandbox.remove();
  }
}

/** The inbox as it first loads, and again each time that the server tells pages to redraw. */
async function* inboxes(server: RunningServer): AsyncGenerator<string> {
  const { body } = await server.fetch('/live');
  if (!body) throw new Error('The server sent no events.');
  let drawn: string | undefined;
  for await (const line of readline.createInterface(Readable.from(body))) {
    if (!line.startsWith('data: ')) continue;
    const { revision }: LiveState = JSON.parse(line.slice('data: '.length));
    if (revision !== drawn) yield (await server.fetch('/signals')).text();
    drawn = revision;
  }
}

/** From starting the command on an empty data folder, to an inbox that lists a proposal. */
export function secondsToFirstProposal(env: Record<string, string>): Promise<number> {
  const started = performance.now();
  return withServer(env, async (server) => {
    for await (const page of inboxes(server)) {
      if (LINK_TO_PROPOSAL.test(page)) return (performance.now() - started) / 1000;
      if (server.output.includes(' 0 proposals')) break;
    }
    throw new Error(`The inbox listed no proposal:\n${server.output}`);
  });
}

/** Of a process and all below it, ended or not. Linux only. */
function cpuSecondsOf(pid: number): number {
  const times = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /s, '').split(' ').slice(11, 15);
  const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  const own = times.reduce((sum, ticks) => sum + Number(ticks), 0) / TICKS_PER_SECOND;
  return children.reduce((sum, child) => sum + cpuSecondsOf(Number(child)), own);
}

/** The share of one core that the server and its harvests take beside a working agent. The store must be harvested. */
export function coreShareWhileServing(env: Record<string, string>): Promise<number> {
  return withServer(env, async (server, sandbox) => {
    const steps: (Happening & { at: number })[] = [];
    const id = randomUUID();
    function append(step: Happening) {
      steps.push({ ...step, at: Date.now() });
      return sandbox.writeSession({ id, cwd: '/srv/code/bench', steps }, 'claude-code');
    }
    const file = await append({ type: 'prompt', form: 'prompt', text: 'Find out why the export is slow' });
    try {
      await server.ready();
      const page = inboxes(server);
      await page.next();
      // It ends with an error when the server stops.
      void Readable.from(page)
        .resume()
        .on('error', () => {});
      await sleep(CALL_EVERY_MS * 2);

      const pid = server.process.pid ?? 0;
      const [started, before] = [performance.now(), cpuSecondsOf(pid)];
      for (let call = 0; call < CALLS; call++) {
        await append({ type: 'command', command: `npm test -- export-${call}`, failed: false });
        await sleep(CALL_EVERY_MS);
      }
      return (cpuSecondsOf(pid) - before) / ((performance.now() - started) / 1000);
    } finally {
      fs.rmSync(file);
    }
  });
}
