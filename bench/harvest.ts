// Times the whole `harvest` process against ccusage, on the same store and in the same run. Build first.
//   npx tsx bench/harvest.ts [--runs 3] [--corpus <home folder>] [--tenfold] [--peer <installed ccusage>]
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { packageRoot, throwAwayEnvironment } from '@/e2e/support/environment';
import { writeCorpus } from './corpus';
import { type Cost, measure, typicalCost } from './support/measure';

const PEER = 'ccusage@20.0.24';
const SESSIONS = 2000;
const MEGABYTES = 1000;
const TENFOLD_RUNS = 3;
const HARVEST = [process.execPath, path.join(packageRoot, 'bin', 'pantry-signals.cjs'), 'harvest', '--json'];

const { values: options } = parseArgs({
  options: {
    runs: { type: 'string', default: '3' },
    corpus: { type: 'string' },
    tenfold: { type: 'boolean' },
    peer: { type: 'string' },
  },
});
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'pantry-bench-'));

function installPeer(): string {
  const prefix = path.join(scratch, 'peer');
  execFileSync('npm', ['install', '--prefix', prefix, '--no-audit', '--no-fund', PEER], { stdio: 'pipe' });
  return path.join(prefix, 'node_modules', '.bin', 'ccusage');
}

function makeCorpus(scale: number): string {
  const home = path.join(scratch, `corpus-${scale}`);
  writeCorpus(home, SESSIONS * scale, MEGABYTES * scale);
  execFileSync('sync'); // Or the first run would share the disk with this store's own writes.
  return home;
}

/** Each call has a data folder of its own, so the first harvest in it starts from nothing. */
function freshEnvironment(home: string): Record<string, string> {
  return { ...throwAwayEnvironment(home), PANTRY_SIGNALS_HOME: path.join(scratch, randomUUID()) };
}

/** Harvests with one more session in the store: the first one's rows again, under new ids. */
function harvestOneMore(home: string, env: Record<string, string>): Cost {
  const projects = path.join(home, '.claude', 'projects');
  const [name = ''] = fs
    .readdirSync(projects, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.jsonl'))
    .sort();
  const renamed = (text: string) => text.replace(/\b[\da-f]{8}(?=-[\da-f]{4}-)/g, (id) => [...id].reverse().join(''));
  const file = path.join(projects, renamed(name));
  fs.writeFileSync(file, renamed(fs.readFileSync(path.join(projects, name), 'utf8')), { flag: 'wx' });
  try {
    return measure(HARVEST, env);
  } finally {
    fs.rmSync(file);
  }
}

function report(name: string, { seconds, cpuSeconds, megabytes }: Cost, base: Cost, limit: string): void {
  const ratios = [seconds / base.seconds, cpuSeconds / base.cpuSeconds].map((ratio) => `${ratio.toFixed(2)}×`);
  console.log(`| ${[name, seconds.toFixed(2), ...ratios, megabytes.toFixed(0), limit].join(' | ')} |`);
}

try {
  const peerCommand = [options.peer ?? installPeer(), 'claude', 'daily', '--offline', '--json'];
  const home = options.corpus ? path.resolve(options.corpus) : makeCorpus(1);
  measure(peerCommand, freshEnvironment(home)); // Warms the page cache.
  const runs = Array.from({ length: Number(options.runs) }, () => {
    const env = freshEnvironment(home);
    const peer = measure(peerCommand, env);
    return { peer, first: measure(HARVEST, env), idle: measure(HARVEST, env), appended: harvestOneMore(home, env) };
  });
  const typical = (name: keyof (typeof runs)[number]) => typicalCost(runs.map((run) => run[name]));

  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, medians of ${runs.length} runs\n`);
  console.log('| Run | Seconds | Wall | CPU | Peak MB | Limit |\n|---|---|---|---|---|---|');
  report(PEER, typical('peer'), typical('peer'), '');
  report('First run', typical('first'), typical('peer'), '2.0×, 400 MB');
  report('Nothing new', typical('idle'), typical('peer'), '0.15×');
  report('One session appended', typical('appended'), typical('peer'), '0.35×');
  if (options.tenfold) {
    const large = makeCorpus(10);
    const tenfold = typicalCost(Array.from({ length: TENFOLD_RUNS }, () => measure(HARVEST, freshEnvironment(large))));
    report('Ten times the store, against the first run', tenfold, typical('first'), '13×, 1 GB');
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
