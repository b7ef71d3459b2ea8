// Writes a made-up Claude Code store: npx tsx bench/corpus.ts <home folder> [sessions] [megabytes]
// The rows are spelled out here, and not by the adapter, so that they have a real store's bulk and token counts.
import fs from 'node:fs';
import path from 'node:path';
import { CorpusText } from './support/corpus-text';
import { Random } from './support/random';

const PROJECTS = ['stays', 'couriers', 'classroom', 'radio', 'box-office', 'ops', 'handbook', 'sdk'];
const HALF_YEAR_MS = 180 * 86_400_000;
const SESSIONS_PER_HUGE_LINE = 400;

class Transcript {
  readonly lines: string[] = [];
  readonly sessionId: string;
  size = 0;
  private parentUuid: string | null = null;

  constructor(
    private readonly random: Random,
    private readonly text: CorpusText,
    readonly cwd: string,
    private clock: number,
  ) {
    this.sessionId = random.uuid();
  }

  turn(): void {
    const { random, text } = this;
    this.add({ type: 'user', message: { role: 'user', content: text.prompt() }, origin: { kind: 'human' } });
    this.lines.push(JSON.stringify({ type: 'file-history-snapshot', messageId: this.parentUuid, snapshot: {} }));
    for (let calls = random.size(1.6, 0.8); calls > 0; calls--) this.callSomeTool();
    this.reply({ type: 'text', text: text.prose(1 + random.below(8)) });
  }

  call(name: string, input: object, output: string, toolUseResult?: unknown, failed = false): void {
    const id = `toolu_${this.random.hex(24)}`;
    if (this.random.chance(0.5)) this.reply({ type: 'text', text: this.text.prose(3) });
    this.reply({ type: 'tool_use', id, name, input });
    const result = failed
      ? { type: 'tool_result', content: `Exit code 1\n${output}`, is_error: true, tool_use_id: id }
      : { tool_use_id: id, type: 'tool_result', content: output };
    this.add({ type: 'user', message: { role: 'user', content: [result] }, toolUseResult });
  }

  private callSomeTool(): void {
    const { random, text } = this;
    const code = (median: number) => text.code(Math.min(100_000, random.size(median)));
    const file_path = `${this.cwd}/${text.fill('{file}')}`;
    if (random.chance(0.37)) {
      const stdout = code(900);
      this.call('Bash', { command: text.command() }, stdout, { stdout, stderr: '' }, random.chance(0.15));
    } else if (random.chance(0.35)) {
      const input = { file_path, old_string: code(200), new_string: code(400) };
      this.call('Edit', input, 'The file has been updated.', { ...input, originalFile: code(4000) });
    } else {
      const content = code(2200);
      this.call('Read', { file_path }, content, { type: 'text', file: { content } });
    }
  }

  private reply(block: object): void {
    const { random } = this;
    const usage = {
      input_tokens: random.below(400),
      cache_creation_input_tokens: random.below(6000),
      cache_read_input_tokens: random.below(90_000),
      output_tokens: random.below(1500),
      service_tier: 'standard',
    };
    const message = {
      model: 'claude-sonnet-4-5-20250929',
      id: `msg_${random.hex(24)}`,
      type: 'message',
      role: 'assistant',
      content: [block],
      stop_reason: null,
      stop_sequence: null,
      usage,
    };
    this.add({ message, requestId: `req_${random.hex(24)}`, type: 'assistant' });
  }

  private add(body: object): void {
    const { parentUuid, cwd, sessionId } = this;
    const uuid = this.random.uuid();
    this.clock += 500 + this.random.below(20_000);
    const timestamp = new Date(this.clock).toISOString();
    const row = {
      parentUuid,
      isSidechain: false,
      ...body,
      uuid,
      timestamp,
      userType: 'external',
      entrypoint: 'cli',
      cwd,
      sessionId,
      version: '2.1.358',
      gitBranch: 'main',
    };
    const line = JSON.stringify(row);
    this.lines.push(line);
    this.size += line.length;
    this.parentUuid = uuid;
  }
}

export function writeCorpus(home: string, sessions: number, megabytes: number): void {
  const random = new Random(0x9e3779b9);
  const text = new CorpusText(random);
  const shares = Array.from({ length: sessions }, () => random.size(1000) + 1);
  let sharesLeft = shares.reduce((sum, share) => sum + share, 0);
  let bytesLeft = megabytes * 1e6;

  for (const [place, share] of shares.entries()) {
    const startedAt = Date.UTC(2026, 0, 1) + Math.floor((place / sessions) * HALF_YEAR_MS);
    const transcript = new Transcript(random, text, `/srv/code/${random.pick(PROJECTS, 2)}`, startedAt);
    transcript.turn();
    if ((place + 1) % SESSIONS_PER_HUGE_LINE === 0)
      transcript.call('mcp__db__dump', {}, text.code(5e6 + random.below(1e7)));
    while (transcript.size < (bytesLeft * share) / sharesLeft) transcript.turn();

    const folder = path.join(home, '.claude', 'projects', transcript.cwd.replaceAll('/', '-'));
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, `${transcript.sessionId}.jsonl`), `${transcript.lines.join('\n')}\n`);
    bytesLeft -= transcript.size;
    sharesLeft -= share;
  }
}

if (process.argv[1] === import.meta.filename) {
  const [home, sessions = '2000', megabytes = '1000'] = process.argv.slice(2);
  if (!home || fs.existsSync(path.join(home, '.claude'))) {
    console.error('Usage: npx tsx bench/corpus.ts <a folder with no .claude in it> [sessions] [megabytes]');
    process.exit(2);
  }
  writeCorpus(home, Number(sessions), Number(megabytes));
}
