// Takes a harness's place: notes how it was called, and plays the next turn of its script. See `stand-in.ts`.
import fs from 'node:fs';
import path from 'node:path';

const [folder = '', ...args] = process.argv.slice(2);
if (args[0] === 'debug') {
  fs.writeSync(1, fs.readFileSync(path.join(folder, 'inquiry.json')));
  process.exit();
}

function givenFiles() {
  if (!/pantry-signals-run-\w+$/.test(path.resolve('..'))) return {};
  const names = fs.readdirSync('..', { recursive: true, encoding: 'utf8' }).map((name) => name.replaceAll('\\', '/'));
  const files = names.filter((name) => fs.statSync(`../${name}`).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(`../${name}`, 'utf8')]));
}

const turns = JSON.parse(fs.readFileSync(path.join(folder, 'turns.json'), 'utf8'));
const log = path.join(folder, 'calls.jsonl');
const prompt = fs.readFileSync(0, 'utf8');

const played = fs
  .readFileSync(log, 'utf8')
  .split('\n')
  .filter(Boolean)
  .map((line) => JSON.parse(line).turn);
const fitting = [...turns.keys()].filter((place) => prompt.includes(turns[place].when ?? ''));
const turn = fitting.find((place) => !played.includes(place)) ?? fitting.at(-1);
const call = { turn, pid: process.pid, args, prompt, env: process.env, cwd: process.cwd(), files: fs.readdirSync('.') };
fs.appendFileSync(log, `${JSON.stringify({ ...call, given: givenFiles() })}\n`);
if (turn === undefined) throw new Error('No turn of the script fits this prompt.');

const { writes = {}, stdout, stderr, code } = turns[turn];
for (const [file, text] of Object.entries(writes)) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
process.stdout.write(stdout);
process.stderr.write(stderr);
if (code === null) setInterval(() => {}, 1000);
else process.exitCode = code;
