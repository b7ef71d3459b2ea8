// Times each page on the 1 GB corpus against the same page with no history, in the same run. Build first.
//   npx tsx bench/pages.ts [--runs 15] [--corpus <home folder>]
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Sandbox } from '@/e2e/support/sandbox';
import { RunningServer } from '@/e2e/support/server';
import { listProposals } from '@/lib/signals/proposals/list';
import { decide } from '@/lib/signals/proposals/verdict';
import { writeCorpus } from './corpus';
import { median } from './support/measure';

const SESSIONS = 2000;
const MEGABYTES = 1000;
const VERDICTS = 30;
const WARM_UPS = 3;
const PAGES = [
  '/signals',
  '/signals?tab=queued',
  '/signals?tab=decided',
  '/signals?q=test',
  '/signals/<id>',
  '/outcomes',
  '/scores',
  '/ledger',
  '/ledger?tab=sessions&page=20',
  '/ledger?q=the',
  '/settings',
];

const { values: options } = parseArgs({
  options: { runs: { type: 'string', default: '15' }, corpus: { type: 'string' } },
});

/** From the request to the last byte of the page. */
async function timePage(server: RunningServer, url: string): Promise<{ milliseconds: number; bytes: number }> {
  const start = performance.now();
  const html = await (await server.fetch(url)).text();
  const milliseconds = performance.now() - start;
  if (html.includes('This could not be read')) throw new Error(`${url} shows an error.`);
  return { milliseconds, bytes: Buffer.byteLength(html) };
}

/** Harvests the corpus and gives verdicts, so that the log, scores and effects have work to do. Returns a proposal. */
function fill(sandbox: Sandbox): string {
  if (options.corpus) sandbox.env.HOME = sandbox.env.USERPROFILE = path.resolve(options.corpus);
  else writeCorpus(sandbox.userHome, SESSIONS, MEGABYTES);
  console.log(JSON.stringify(sandbox.json<{ total: object }>(['harvest']).total));
  const [best, ...others] = listProposals(sandbox.pantry);
  if (!best) throw new Error('The corpus gave no proposal.');
  for (const [index, { id }] of others.slice(-Math.min(VERDICTS, others.length / 2)).entries()) {
    decide(sandbox.pantry, { id, verdict: index % 3 === 0 ? 'reject' : 'accept' });
  }
  return best.id;
}

async function compare(servers: { empty: RunningServer; full: RunningServer }, id: string): Promise<void> {
  console.log('| Page | Empty, ms | 1 GB, ms | Ratio | HTML, kB |\n|---|---|---|---|---|');
  for (const page of PAGES) {
    const runs = [];
    // In turns, so that other load on the machine falls on both alike.
    for (let run = 0; run < WARM_UPS + Number(options.runs); run++) {
      const url = page.replace('<id>', id);
      runs.push({ empty: await timePage(servers.empty, url), full: await timePage(servers.full, url) });
    }
    const timed = runs.slice(WARM_UPS);
    const empty = median(timed.map((run) => run.empty.milliseconds));
    const full = median(timed.map((run) => run.full.milliseconds));
    const kilobytes = median(timed.map((run) => run.full.bytes)) / 1000;
    const cells = [
      `\`${page}\``,
      empty.toFixed(0),
      full.toFixed(0),
      `${(full / empty).toFixed(1)}×`,
      kilobytes.toFixed(0),
    ];
    console.log(`| ${cells.join(' | ')} |`);
  }
}

const sandboxes = { empty: new Sandbox(), full: new Sandbox() };
try {
  const id = fill(sandboxes.full);
  const [empty, full] = [new RunningServer(sandboxes.empty), new RunningServer(sandboxes.full)];
  try {
    await Promise.all([empty.ready(), full.ready()]);
    await compare({ empty, full }, id);
  } finally {
    await Promise.all([empty.stop(), full.stop()]);
  }
} finally {
  for (const sandbox of Object.values(sandboxes)) sandbox.remove();
}
