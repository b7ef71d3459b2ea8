// The detector of repeated errors over a large index, beside reading the same events once.
// Run with `npx tsx bench/errors.ts [sessions]`.
import { events, sessions } from '@/db/schema';
import { Sandbox } from '@/e2e/support/sandbox';
import { loadHistory } from '@/harvest/history';
import { detectRepeatedErrors } from '@/harvest/kinds/loop/errors';
import { openIndex } from '@/lib/pantry/index-db';

const [SESSIONS = 2000] = process.argv.slice(2).map(Number);
const EVENTS_EACH = 100;
const STACK = '    at run (/srv/app/src/main.ts:12:5)\n'.repeat(40);

/** One event in ten fails, and no two outputs are equal. Half are failed tests; the rest are 26 errors with a fix. */
function eventAt(session: number, place: number) {
  const name = String.fromCharCode(97 + ((session + Math.floor(place / 10)) % 26)).repeat(3);
  if (place % 10 === 1) return { subject: `npm install ${name}`, failed: false };
  if (place % 10 !== 0) return { subject: 'npm test', failed: false };
  const error = place % 20 === 0 ? 'AssertionError: expected 1 to be 2' : `Error: Cannot find module '${name}'`;
  return { subject: 'npm test', failed: true, detail: `${error}\n${STACK}Took ${session}.${place}s` };
}

async function cpuMs(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

const sandbox = new Sandbox();
const db = openIndex(sandbox.pantry);
db.transaction(() => {
  for (let n = 0; n < SESSIONS; n++) {
    const [harness, session] = ['bench', `session-${n}`];
    db.insert(sessions)
      .values({ harness, id: session, project: '/app', scripted: false, startedAt: n, lastAt: n })
      .run();
    const rows = Array.from({ length: EVENTS_EACH }, (_, place) => {
      return {
        id: `${n}-${place}`,
        harness,
        session,
        at: n * 1000 + place,
        type: 'command' as const,
        ...eventAt(n, place),
      };
    });
    db.insert(events).values(rows).run();
  }
});

const history = loadHistory(sandbox.pantry, []);
let patterns = 0;
const detecting = await cpuMs(async () => {
  patterns = (await detectRepeatedErrors(history)).length;
});
const reading = await cpuMs(() => db.select().from(events).all());
console.log(`${SESSIONS * EVENTS_EACH} events, ${patterns} patterns: ${detecting} ms of CPU`);
console.log(`Reading every event once: ${reading} ms. Ratio: ${(detecting / reading).toFixed(2)}`);
sandbox.remove();
