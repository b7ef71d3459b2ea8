// Times harvesting and serving against ccusage, on the same store and in the same run. Build first.
//   npx tsx bench/harvest.ts [--runs 3] [--corpus <home>] [--serving] [--tenfold] [--codeburn <Node 22>]
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { throwAwayEnvironment } from '@/e2e/support/environment';
import { bin } from '@/e2e/support/sandbox';
import { writeCorpus } from './corpus';
import { type Cost, measure, median, typicalCost } from './support/measure';
import { coreShareWhileServing, secondsToFirstProposal } from './support/serving';

const CCUSAGE = 'ccusage@20.0.24';
const CODEBURN = 'codeburn@0.9.15';
const SESSIONS = 2000;
const MEGABYTES = 1000;
const TENFOLD_RUNS = 3;
const HARVEST = [process.execPath, bin, 'harvest', '--json'];

const { values: options } = parseArgs({
  options: {
    runs: { type: 'string', default: '3' },
    corpus: { type: 'string' },
    serving: { type: 'boolean' },
    tenfold: { type: 'boolean' },
    'tenfold-corpus': { type: 'string' },
    codeburn: { type: 'string' },
  },
});
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'pantry-bench-'));

/** Returns the path of its program. */
function install(peer: string): string {
  const prefix = path.join(scratch, peer);
  execFileSync('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', peer], { stdio: 'pipe' });
  return path.join(prefix, 'node_modules', '.bin', peer.replace(/@.*/, ''));
}

function corpusAt(given: string | undefined, scale: number): string {
  if (given) return path.resolve(given);
  const home = path.join(scratch, `corpus-${scale}`);
  writeCorpus(home, SESSIONS * scale, MEGABYTES * scale);
  execFileSync('sync'); // Or the first run would share the disk with this store's own writes.
  return home;
}

/** Each call has a data folder of its own, so the first harvest in it starts from nothing. */
function freshEnvironment(home: string): Record<string, string> {
  return { ...throwAwayEnvironment(home), PANTRY_SIGNALS_HOME: path.join(scratch, randomUUID()) };
}

/** Harvests with one more session in the store: the rows of the one of middle size again, under new ids. */
function harvestOneMore(home: string, env: Record<string, string>): Cost {
  const projects = path.join(home, '.claude', 'projects');
  const transcripts = fs
    .readdirSync(projects, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => ({ name, size: fs.statSync(path.join(projects, name)).size }))
    .sort((a, b) => a.size - b.size);
  const name = transcripts[transcripts.length >> 1]?.name ?? '';
  const renamed = (text: string) => text.replace(/\b[\da-f]{8}(?=-[\da-f]{4}-)/g, (id) => [...id].reverse().join(''));
  const file = path.join(projects, renamed(name));
  fs.writeFileSync(file, renamed(fs.readFileSync(path.join(projects, name), 'utf8')), { flag: 'wx' });
  try {
    return measure(HARVEST, env);
  } finally {
    fs.rmSync(file);
  }
}

/** CodeBurn keeps a cache in its home, so each run gets a new one. `unshare` takes the network away, on Linux. */
function codeBurnOn(home: string, node: string): () => Cost {
  const report = [node, install(CODEBURN), 'report', '--provider', 'claude', '--period', 'all', '--format', 'json'];
  return () =>
    measure(['unshare', '--map-root-user', '--net', ...report], {
      ...throwAwayEnvironment(fs.mkdtempSync(path.join(scratch, 'home-'))),
      CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    });
}

const times = (ratio: number) => `${ratio.toFixed(2)}×`;
const printRow = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

function printCost(name: string, { seconds, cpuSeconds, megabytes }: Cost, base: Cost, goal = ''): void {
  const ratios = [times(seconds / base.seconds), times(cpuSeconds / base.cpuSeconds)];
  printRow(name, seconds.toFixed(2), ...ratios, megabytes.toFixed(0), goal);
}

try {
  const ccusage = [install(CCUSAGE), 'claude', 'daily', '--offline', '--json'];
  const home = corpusAt(options.corpus, 1);
  const codeBurn = options.codeburn ? codeBurnOn(home, options.codeburn) : undefined;
  measure(ccusage, freshEnvironment(home)); // Warms the page cache.

  const runs = [];
  for (let run = 0; run < Number(options.runs); run++) {
    const env = freshEnvironment(home);
    runs.push({
      peer: measure(ccusage, env),
      first: measure(HARVEST, env),
      idle: measure(HARVEST, env),
      appended: harvestOneMore(home, env),
      toProposal: await secondsToFirstProposal(freshEnvironment(home)),
      codeBurn: codeBurn?.(),
    });
  }
  const [peer, first] = [typicalCost(runs.map((run) => run.peer)), typicalCost(runs.map((run) => run.first))];
  const toProposal = median(runs.map((run) => run.toProposal));

  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, medians of ${runs.length} runs\n`);
  console.log('| Run | Seconds | Time | CPU | Peak MB | Goal |\n|---|---|---|---|---|---|');
  printCost(CCUSAGE, peer, peer);
  if (codeBurn) printCost(CODEBURN, typicalCost(runs.flatMap((run) => run.codeBurn ?? [])), peer);
  printCost('First harvest', first, peer, '2.0×, 400 MB');
  printRow('First proposal on the page', toProposal.toFixed(2), times(toProposal / peer.seconds), '', '', '1.0×');
  printCost('Nothing new', typicalCost(runs.map((run) => run.idle)), peer, '0.15×');
  printCost('One new session', typicalCost(runs.map((run) => run.appended)), peer, '0.25×');
  if (options.serving) {
    const env = freshEnvironment(home);
    measure(HARVEST, env);
    const share = await coreShareWhileServing(env);
    printRow('Serving beside an agent', '', '', `${(share * 100).toFixed(1)}% of a core`, '', '8%');
  }
  if (options.tenfold || options['tenfold-corpus']) {
    const large = corpusAt(options['tenfold-corpus'], 10);
    const tenfold = typicalCost(Array.from({ length: TENFOLD_RUNS }, () => measure(HARVEST, freshEnvironment(large))));
    printCost('Ten times the store, against the first harvest', tenfold, first, '12×, 1 GB');
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
