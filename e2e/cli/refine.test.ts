import { beforeEach, expect, test, vi } from 'vitest';
import { askerFor, chooseRefiner } from '@/harvest/run/refine/model';
import { previewRefine } from '@/harvest/run/refine/preview';
import { type RunControls, runRefine } from '@/harvest/run/refine/run';
import { refineSpending } from '@/lib/signals/refined/log';
import { ASKING, cite, Refining, TITLE } from '../support/refining';
import { hideRealHarnesses, standIn, type Turn } from '../support/stand-in';

const WRITE = {
  drafts: [{ id: 'w1', title: TITLE, change: { type: 'rule', text: 'End by listing what is missing.' } }],
};
const written: Turn = { when: 'write the changes', reply: JSON.stringify(WRITE) };

let world: Refining;
let harness: string;
let found: Turn;
beforeEach(async () => {
  world = new Refining();
  hideRealHarnesses(world.sandbox);
  harness = world.pantry.harnesses.find(({ headless }) => headless)?.id ?? '';
  await world.say(ASKING);
  const [packet] = (await previewRefine(world.pantry)).packets;
  const answer = JSON.stringify({ patterns: [cite(packet, ASKING)] });
  found = { when: 'find the habits', reply: `Here you are:\n\`\`\`json\n${answer}\n\`\`\`` };
});

async function run(controls?: RunControls, afterYes = async () => {}) {
  const { pantry } = world;
  const { agreed } = await previewRefine(pantry);
  await afterYes();
  return runRefine(pantry, askerFor(pantry, await chooseRefiner(pantry, {})), agreed, controls);
}

test('refine shows what it would send, and sends it only after a yes', async () => {
  const model = standIn(world.sandbox, harness, [found, written]);
  const asked = world.sandbox.run(['refine', '--model', 'small']);
  expect(asked.status).toBe(1);
  expect(asked.stdout).toMatch(
    /\(small\) would read 3 sessions.*Projects +shop.*about [\d,]+ tokens.*Nothing was sent/s,
  );
  const { packets } = world.sandbox.json<{ packets: { prompt: string }[] }>(['refine', '--text', '--yes']);
  expect(model.calls()).toEqual([]);

  expect(world.sandbox.json(['refine', '--yes'])).toMatchObject({
    ran: true,
    found: 1,
    rewritten: 1,
    packets: 2,
    failure: null,
  });
  expect(model.calls()).toMatchObject([{ prompt: packets[0].prompt, files: [] }, {}]);
  expect(world.proposals()).toMatchObject([{ title: TITLE, by: 'refine' }]);
  expect(world.sandbox.run(['scores', '--by', 'detector']).stdout).toMatch(/loop +refine.*tokens in 2 packets/s);
});

test('a run that could not begin gives the cause, and no tally', () => {
  standIn(world.sandbox, harness, [{ plays: 'not-logged-in' }]);
  expect(world.sandbox.run(['refine', '--yes'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/shows the text\.\n.* is not logged in.*\n$/),
  });
});

test('with no harness, any model can answer through --packet and --answer', () => {
  const { sandbox } = world;
  expect(sandbox.run(['refine', '--yes'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/none of \w+, .* on the PATH.*--packet/),
  });
  for (const reply of [found.reply, '{"drafts": [{"id": "w1", "nothing": "Only a question."}]}']) {
    const packet = sandbox.json<{ id: string }>(['refine', '--packet']);
    expect(Object.keys(packet)).toEqual(['id', 'prompt']);
    sandbox.json(['refine', '--answer', packet.id], { input: reply });
  }
  expect(sandbox.json(['refine', '--packet'])).toBeNull();
  const [{ id, why }] = sandbox.json<{ id: string; why: string }[]>(['refine', '--set-aside']);
  expect(why).toBe('Only a question.');
  expect(sandbox.json(['refine', '--bring-back', id])).toMatchObject({ id, status: 'open' });
});

test('a malformed answer is retried once, with the reason', async () => {
  const model = standIn(world.sandbox, harness, [{ ...found, reply: 'Gladly!' }, found, { ...written, reply: 'No.' }]);
  expect(await run()).toMatchObject({ packets: 1, found: 1, failure: { kind: 'malformed' } });
  expect(model.calls().map(({ prompt }) => prompt.includes('holds no JSON object'))).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

test.each(['rate-limited', 'not-logged-in'] as const)(
  'a run that is %s keeps its finished packets, and the next goes on',
  async (plays) => {
    standIn(world.sandbox, harness, [found, { when: written.when, plays }]);
    expect(await run()).toMatchObject({ packets: 1, found: 1, failure: { kind: plays } });
    const model = standIn(world.sandbox, harness, [written]);
    expect(await run()).toMatchObject({ packets: 1, rewritten: 1, failure: null });
    expect(model.calls()).toHaveLength(1);
  },
);

test('Stop ends the harness, and keeps what was finished', async () => {
  const model = standIn(world.sandbox, harness, [found, { when: written.when, plays: 'stopped' }]);
  const stop = new AbortController();
  const steps: string[] = [];
  const running = run({ signal: stop.signal, onProgress: ({ step }) => steps.push(step) });
  await vi.waitFor(() => expect(model.calls()).toHaveLength(2), { timeout: 30_000, interval: 200 });
  stop.abort();
  expect(await running).toMatchObject({ found: 1, failure: { kind: 'stopped' } });
  expect(steps).toEqual(['find', 'write']);
});

test('a session that arrives after the yes is not sent', async () => {
  const model = standIn(world.sandbox, harness, [found, written]);
  await run({}, async () => void (await world.say(['Paint the harbour wall'])));
  expect(model.calls().map(({ prompt }) => prompt.includes('harbour'))).toEqual([false, false]);
});

test('a run ends before a packet that would pass the cap', async () => {
  const usage = { inputTokens: 19_000, outputTokens: 500, costUsd: 0.25 };
  const ask = async () => ({ ok: true as const, reply: found.reply ?? '', model: null, usage });
  const summary = await runRefine(world.pantry, ask, { maxTokens: 20_000 });
  expect(summary).toMatchObject({ packets: 1, tokens: 19_500, costUsd: 0.25, failure: { kind: 'over-cap' } });
});

test('each harness that can run without tools can refine', async () => {
  const able = [];
  for (const { id, headless } of world.pantry.harnesses)
    if ((await headless?.())?.rights.includes('none')) able.push(id);
  expect(able.length).toBeGreaterThan(1);
  for (const id of able) {
    await world.say([`Paint the harbour wall for ${id}`]);
    const model = standIn(world.sandbox, id, [{ reply: '{"patterns": [], "drafts": []}' }]);
    const { pantry } = world;
    const ask = askerFor(pantry, await chooseRefiner(pantry, { harness: id, model: 'local/small' }));
    expect(await runRefine(pantry, ask, (await previewRefine(pantry)).agreed), id).toMatchObject({ failure: null });
    expect(model.calls()[0].prompt).toContain(`harbour wall for ${id}`);
  }
});

test('a second run is refused while one goes on', async () => {
  const ask = vi.fn(async () => {
    await expect(runRefine(world.pantry, ask, {})).rejects.toThrow('running already');
    await expect(world.packet({ project: world.project })).rejects.toThrow('running already');
    return { ok: true as const, reply: '{"patterns": []}', model: null, usage: null };
  });
  expect(await runRefine(world.pantry, ask, {})).toMatchObject({ packets: 1, failure: null });
  expect(ask).toHaveBeenCalledOnce();
});

test('what a malformed answer cost counts against refine', async () => {
  const usage = { inputTokens: 900, outputTokens: 100, costUsd: 0.25 };
  await runRefine(world.pantry, async () => ({ ok: true, reply: 'No.', model: null, usage }), {});
  expect(refineSpending(world.pantry)).toEqual({ packets: 0, tokens: 2000, costUsd: 0.5 });
});

test('what is typed in a session after the yes is not sent', async () => {
  await world.session(['Paint the harbour wall', 'Now the lighthouse']);
  await world.harvest();
  const packet = await world.packet();
  const shown = packet.step === 'find' ? Object.values(packet.prompts) : [];
  const until = shown.find(({ text }) => text.includes('harbour'))?.at;
  const { agreed } = await previewRefine(world.pantry);
  expect(agreed.until).toBeGreaterThan(until ?? Infinity);
  const model = standIn(world.sandbox, harness, [{ reply: '{"patterns": []}' }]);
  await runRefine(world.pantry, askerFor(world.pantry, await chooseRefiner(world.pantry, {})), { ...agreed, until });
  expect(model.calls()[0].prompt).toContain('harbour');
  expect(model.calls()[0].prompt).not.toContain('lighthouse');
});
