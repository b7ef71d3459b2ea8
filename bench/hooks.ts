// Times each hook against `node -e 0`, in a project with 200 lessons: npx tsx bench/hooks.ts [rounds]
// Both run through a shell, as a harness runs them, and take turns so that load falls on both alike.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Sandbox } from '@/e2e/support/sandbox';
import { shellWord } from '@/lib/base/shell/quote';
import { locateProject } from '@/lib/core/projects/locate';
import { hasHooks } from '@/lib/harness/harness';
import { siteOf } from '@/lib/setup/connect/site';
import { median } from './support/measure';

const LIMIT = 1.7;
const LESSONS = 200;
const rounds = Number(process.argv[2] ?? 60);

const sandbox = new Sandbox();
const project = sandbox.makeRepository('shop');

/** The registered command of a harness that has these events. */
async function connect(): Promise<string> {
  const { pantry } = sandbox;
  for (const harness of pantry.harnesses.filter(hasHooks)) {
    const probes = (await harness.connector()).probes(siteOf(pantry, locateProject(project)));
    const command = probes.find(({ event }) => event === 'PostToolUseFailure')?.command;
    if (typeof command !== 'string') continue;
    sandbox.json(['init', '--yes', '--harness', harness.id], { cwd: project });
    return command;
  }
  throw new Error('No harness has the events that this benchmark sends.');
}

function writeLessons(): void {
  for (let n = 1; n <= LESSONS; n++) {
    const id = `K-${String(n).padStart(4, '0')}`;
    const triggers = `  errors: ["E${n}: no such table"]\n  files: ["src/part${n}/**"]\n  commands: ["make target${n}x"]\n  topics: ["topic${n}x"]`;
    const text = `---\nid: ${id}\ntype: gotcha\nstatus: confirmed\ntriggers:\n${triggers}\n---\nRun migration ${n} first.\n`;
    sandbox.write(path.join(project, '.ai', 'knowledge', `${id}.md`), text);
  }
}

const write = { tool_name: 'Write', tool_input: { file_path: path.join(project, 'src', 'a.js'), content: 'x' } };
const shell = { tool_name: 'Bash', tool_input: { command: 'cd src && npm test 2>&1 | tail -20' } };
const output = `${'ok - a passing test\n'.repeat(200)}E7: no such table`;

/** `says` is what the hook has to print, so that a hook that gives up early cannot pass for a fast one. */
const CASES: { name: string; says: string; payload(round: number): object }[] = [
  {
    name: 'session start',
    says: 'Signals:',
    payload: (n) => ({ hook_event_name: 'SessionStart', session_id: `s${n}` }),
  },
  {
    name: 'first prompt',
    says: 'definition of done',
    payload: (n) => ({ hook_event_name: 'UserPromptSubmit', session_id: `s${n}`, prompt: 'Add coupons' }),
  },
  {
    name: 'refused edit',
    says: 'deny',
    payload: (n) => ({ hook_event_name: 'PreToolUse', session_id: `s${n}`, ...write }),
  },
  {
    name: 'allowed edit',
    says: '',
    payload: () => ({ hook_event_name: 'PreToolUse', session_id: 'agreed', ...write }),
  },
  {
    name: 'shell command',
    says: '',
    payload: (n) => ({ hook_event_name: 'PreToolUse', session_id: `s${n}`, ...shell }),
  },
  {
    name: 'error with a lesson',
    says: 'K-0007',
    payload: (n) => ({ hook_event_name: 'PostToolUseFailure', session_id: `s${n}`, ...shell, error: output }),
  },
  {
    name: 'skip phrase',
    says: 'skipped',
    payload: (n) => ({ hook_event_name: 'UserPromptSubmit', session_id: `s${n}`, prompt: 'just do it' }),
  },
];
const CLOSE = {
  name: 'close',
  says: '',
  payload: (n: number) => ({ hook_event_name: 'SessionEnd', session_id: `s${n}` }),
};

function time(command: string, payload: object, says: string): number {
  const options = { shell: true, cwd: project, env: sandbox.env as NodeJS.ProcessEnv, encoding: 'utf8' } as const;
  const input = JSON.stringify({ cwd: project, ...payload });
  const began = performance.now();
  const { stdout, stderr } = spawnSync(command, { ...options, input });
  const took = performance.now() - began;
  if (stderr !== '' || (says === '' ? stdout !== '' : !stdout.includes(says)))
    throw new Error(`${input} gave: ${stdout}${stderr}`);
  return took;
}

/** Harvests take turns, so one that is started after the detached one ends after it. */
async function harvestToEnd(): Promise<void> {
  await setTimeout(2000);
  sandbox.json(['harvest']);
}

const hook = await connect();
const peer = `${shellWord(process.execPath)} -e 0`;
writeLessons();
sandbox.json(['task', 'start', '--goal', 'Coupons work', '--session', 'agreed'], { cwd: project });
// Lets the lessons' files age, and then has a hook compile them.
await setTimeout(2500);
time(hook, { hook_event_name: 'PreToolUse', session_id: 'agreed', ...write }, '');

console.log(`Node ${process.version}, ${LESSONS} lessons, median of ${rounds} runs`);
for (const { name, says, payload } of [...CASES, CLOSE]) {
  const samples = [];
  for (let round = 0; round < (name === CLOSE.name ? Math.min(rounds, 15) : rounds); round++) {
    samples.push({ peer: time(peer, {}, ''), hook: time(hook, payload(round), says) });
    // Each close starts a harvest, which has to end before the next pair is timed.
    if (name === CLOSE.name) await harvestToEnd();
  }
  const [hookMs, peerMs] = [median(samples.map((one) => one.hook)), median(samples.map((one) => one.peer))];
  const ratio = hookMs / peerMs;
  console.log(
    `${name.padEnd(20)} ${hookMs.toFixed(1)} ms / ${peerMs.toFixed(1)} ms = ${ratio.toFixed(2)}${ratio > LIMIT ? '  over the limit' : ''}`,
  );
  if (ratio > LIMIT) process.exitCode = 1;
}
sandbox.remove();
