// Replays histories through the hooks, in a sandbox, and counts how often the gate would have refused an edit.
// Run with `npx tsx bench/gate.ts [--stops] <home>...`. It only reads the homes. `--stops` prints each stopped prompt.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Workplace } from '@/e2e/support/workplace';
import { openPantry } from '@/harvest/run/open-pantry';
import { hasHooks } from '@/lib/harness/harness';
import { runHook } from '@/lib/hooks/run';
import { checkoutOf, effectsOf } from '@/lib/tasks/gate/targets';
import { startTask } from '@/lib/tasks/start/start';
import { hookPayloads, type Transcript, transcriptsIn } from './support/hook-payloads';

const GOAL_LENGTH = 160;
const { values, positionals } = parseArgs({ options: { stops: { type: 'boolean' } }, allowPositionals: true });
const total = { sessions: 0, editing: 0, stopped: 0, prompts: 0, stops: 0, laterStops: 0, plans: 0, stopsAfterPlan: 0 };

async function replay(place: Workplace, transcript: Transcript): Promise<void> {
  const { pantry } = place.sandbox;
  const harness = pantry.harnesses.filter(hasHooks).find(({ id }) => id === transcript.harness);
  if (!harness) throw new Error(`There is no adapter for ${transcript.harness}.`);
  const session = `s${total.sessions++}`;
  let asked: string[] = [];
  let [stops, hasEdited, followsPlan] = [0, false, false];

  for (const { at, ...fields } of hookPayloads(transcript, place.project)) {
    const payload = { session_id: session, ...fields };
    const event = harness.wire.decode(payload, pantry);
    if (event?.approvedPlan !== undefined) {
      total.plans++;
      followsPlan = true;
    } else if (event?.type === 'prompt' && event.text !== '') {
      total.prompts++;
      asked.unshift(event.text);
      followsPlan = false;
    } else if (event?.type === 'before-tool') {
      if (!effectsOf(event.action, event.cwd, pantry).writes.some((file) => checkoutOf(place.location, file))) continue;
      hasEdited = true;
    }
    const env = { ...place.sandbox.env, PANTRY_SIGNALS_NOW: at, CLAUDE_PROJECT_DIR: place.project };
    const reply = await runHook(harness, JSON.stringify(payload), { env, openPantry: () => openPantry(env) });
    if (!JSON.stringify(reply).includes('"deny"')) continue;

    // The agent's one call: a goal in the words of the latest prompts, with no checks.
    const goal = `Do: ${asked.join(' ').slice(0, GOAL_LENGTH)}`;
    await startTask(openPantry(env), place.location, { session, goal });
    if (values.stops) console.log(session, JSON.stringify(asked.map((text) => text.slice(0, 100))));
    if (stops++ > 0) total.laterStops++;
    if (followsPlan) total.stopsAfterPlan++;
    asked = [];
  }
  total.editing += Number(hasEdited);
  total.stopped += Number(stops > 0);
  total.stops += stops;
}

async function main(): Promise<void> {
  if (positionals.length === 0) throw new Error('Name a home: the folder that holds .claude or .codex.');
  const place = new Workplace().optIn();
  try {
    for (const transcript of positionals.flatMap((home) => transcriptsIn(path.resolve(home)))) {
      fs.rmSync(place.path('plans'), { recursive: true, force: true });
      await replay(place, transcript);
    }
  } finally {
    fs.rmSync(place.sandbox.root, { recursive: true, force: true });
  }
  console.table(total);
}

void main();
