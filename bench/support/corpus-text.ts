// Made-up prompts, commands and code for the corpus.
import type { Random } from './random';

const words = (text: string) => text.trim().split(/\s+/);

const SLOTS: Record<string, string[]> = {
  thing: words(`
    booking room guest rate calendar review photo host listing payout message search map filter wishlist receipt tax
    currency language avatar badge reminder deposit refund amenity policy route driver parcel depot label manifest
    scanner shift roster lesson course quiz grade badge playlist track album artist lyric ticket venue seat gate`),
  part: words('screen endpoint reducer query form table importer exporter cache worker mailer dialog'),
  verb: words('rename extract inline sort group paginate throttle localise validate memoise split reorder'),
  folder: words('src src/server src/ui lib tests packages/core'),
};

const HABITS = [
  ['run the tests and fix what fails', 'get the test suite passing', 'run the unit tests before you stop'],
  ['commit and push', 'commit these changes and push the branch'],
  ['open a pull request with a summary', 'create a PR for this'],
  ['we use yarn here, not npm', 'no, use yarn instead of npm'],
  ['add tests for the {thing} {part}', 'write a regression test for {file}'],
  ['update the changelog and bump the version', 'bump the version and write the changelog entry'],
  ['rebase on main and resolve the conflicts'],
  ["don't add comments that repeat the code", 'stop adding obvious comments'],
  ['deploy to staging and check the logs'],
  ['运行测试并修复失败的用例', 'ejecuta los tests y arregla los fallos'],
];

const ONE_OFFS = [
  '{verb} the {thing} {part} so each {thing} keeps its {thing}',
  'why is the {thing} {part} empty when a {thing} has no {thing}?',
  'in {file} {verb} the {thing} list by {thing}',
  'the {thing} {part} broke after change {number}, the {thing} shows twice',
  'what happens to a {thing} if its {thing} {part} times out?',
];

const COMMANDS = [
  'yarn test',
  'git status --short',
  'git diff --stat',
  'yarn lint',
  'yarn vitest {file}',
  'rg {thing} {folder}',
  'git commit -am "{verb} {thing}"',
  'yarn tsc',
];

const CODE = [
  'export function {verb}_{thing}({thing}: Item) {',
  '  const {thing} = await store.get("{thing}", {number});',
  '  if ({thing} === undefined) throw new Error(`no {thing}`);',
  '\treturn {thing}.split(/\\s+/);',
  '    at {verb} ({file}:{number}:12)',
  '}',
];
/** Non-ASCII text, and text that imitates a transcript's own markers. */
const RARE_CODE = ['✔ {file} – {number} ms', '{"role":"assistant","type":"tool_use","is_error":true}'];

export class CorpusText {
  private readonly pool: string;

  constructor(private readonly random: Random) {
    const line = () => this.fill(random.pick(random.chance(0.01) ? RARE_CODE : CODE));
    this.pool = Array.from({ length: 40_000 }, line).join('\n');
  }

  fill(template: string): string {
    return template.replaceAll('{file}', '{folder}/{thing}-{part}.ts').replace(/\{(\w+)\}/g, (_, slot: string) => {
      return slot === 'number' ? String(this.random.below(3000)) : this.random.pick(SLOTS[slot] ?? []);
    });
  }

  code(length: number): string {
    if (length >= this.pool.length) return this.pool.repeat(Math.ceil(length / this.pool.length)).slice(0, length);
    const start = this.random.below(this.pool.length - length);
    return this.pool.slice(start, start + length);
  }

  prose(sentences: number): string {
    return Array.from({ length: sentences }, () => this.fill(this.random.pick(ONE_OFFS))).join('. ');
  }

  command(): string {
    return this.fill(this.random.pick(COMMANDS, 2));
  }

  prompt(): string {
    const { random } = this;
    if (random.chance(0.12)) return random.pick(['yes', 'go on', 'thanks', 'try that again']);
    if (random.chance(0.14)) return `${this.prose(1)}\n\`\`\`\n${this.code(random.size(2000, 0.8))}\n\`\`\``;
    if (random.chance(0.55)) return this.prose(1 + random.below(4));
    const habit = this.fill(random.pick(random.pick(HABITS, 2)));
    return random.chance(0.3) ? `${this.prose(1)}. Then ${habit}` : habit;
  }
}
