import { text as readAll } from 'node:stream/consumers';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { askerFor, chooseRefiner, listRefiners } from '@/harvest/run/refine/model';
import { answerPacket, nextPacket, type RefineOptions } from '@/harvest/run/refine/packets';
import { previewRefine } from '@/harvest/run/refine/preview';
import { runRefine } from '@/harvest/run/refine/run';
import { PantryError } from '@/lib/base/errors';
import { MIN_REFINE_TOKENS } from '@/lib/core/config/config';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { resolveProject } from '@/lib/history/sessions/projects';
import { bringBack, listSetAside } from '@/lib/signals/refined/set-aside';
import { agreesTo } from '../confirm';
import { type JsonOption, print, printable, styled } from '../output';
import {
  describePreview,
  describeProgress,
  describeSetAside,
  describeSummary,
  describeTally,
} from '../refine/describe';

const NOTHING_TO_DO = 'Nothing is left to read or write.';
const HOW_EXACT =
  'The first packet is sent exactly as shown. Later ones take in earlier answers, with the episodes and files of each new find.';

interface Options extends JsonOption {
  harness?: string;
  model?: string;
  project?: string;
  maxTokens?: number;
  dryRun?: boolean;
  text?: boolean;
  yes?: boolean;
  packet?: boolean;
  answer?: string;
  setAside?: boolean;
  bringBack?: string;
}

function parseCap(given: string): number {
  const tokens = Number(given.replace(/[,_]/g, ''));
  if (Number.isInteger(tokens) && tokens >= MIN_REFINE_TOKENS) return tokens;
  throw new InvalidArgumentError(`It must be a whole number, ${MIN_REFINE_TOKENS} or more.`);
}

async function showPacket(pantry: Pantry, scope: RefineOptions, options: Options): Promise<void> {
  const packet = await nextPacket(pantry, scope);
  if (!options.json)
    console.error(packet ? `Give the model's reply to: pantry-signals refine --answer ${packet.id}` : NOTHING_TO_DO);
  print(options, packet && { id: packet.id, prompt: packet.prompt }, (shown) => printable(shown?.prompt ?? ''));
}

async function takeAnswer(pantry: Pantry, id: string, options: Options): Promise<void> {
  if (process.stdin.isTTY)
    throw new PantryError('usage', `Give the reply on stdin: pantry-signals refine --answer ${id} < reply.txt`);
  print(options, await answerPacket(pantry, id, await readAll(process.stdin)), describeTally);
}

async function run(pantry: Pantry, scope: RefineOptions, options: Options): Promise<void> {
  const { agreed, packets, ...facts } = await previewRefine(pantry, scope);
  const onlyLooks = options.dryRun || options.text;
  const needsNone =
    (onlyLooks || packets.length === 0) && !options.harness && (await listRefiners(pantry)).length === 0;
  const refiner = needsNone ? null : await chooseRefiner(pantry, options);
  const shown = {
    ...refiner,
    ...facts,
    packets: packets.map((one) => (options.text ? one : { id: one.id, step: one.step })),
    ran: false,
  };
  if (packets.length === 0) return print(options, shown, () => NOTHING_TO_DO);
  const preview = describePreview(pantry, { agreed, packets, ...facts }, refiner);
  const texts = options.text ? packets.map(({ id, prompt }) => printable(`==> ${id} <==\n${prompt}`)) : [];
  if (options.text) texts.push(styled('yellow', HOW_EXACT));
  if (onlyLooks || !refiner) return print(options, shown, () => [...texts, ...preview, 'Nothing was sent.']);

  if (!(await agreesTo([...preview, styled('dim', '--text shows the text.')], 'Send it?', options)))
    return print(options, shown, () => 'Nothing was sent. Add --yes to send it.');
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  const summary = await runRefine(pantry, askerFor(pantry, refiner), agreed, {
    signal: stop.signal,
    onProgress: (progress) => options.json || console.error(describeProgress(progress)),
  });
  // Reaching the owner's cap after some work is how a long history is meant to go.
  if (summary.failure && !(summary.failure.kind === 'over-cap' && summary.packets > 0)) process.exitCode = 1;
  print(options, { ...refiner, ...summary, ran: true }, () => describeSummary(summary, refiner));
}

export function define(command: Command): void {
  const modes = ['packet', 'answer', 'setAside', 'bringBack'];
  const mode = (flags: string, description: string) => {
    const option = new Option(flags, description);
    return option.conflicts([...modes.filter((name) => name !== option.attributeName()), 'dryRun', 'text']);
  };
  command
    .argument('[id]', 'have only this proposal written')
    .option('--harness <id>', 'the harness to start; by default the one that you used last')
    .option('--model <name>', "by default the one in the harness's own settings")
    .option('--project <path>', 'send text from this project only, by its path or name')
    .option('--max-tokens <count>', 'the cap for this run', parseCap)
    .option('--dry-run', 'show the preview, and send nothing')
    .option('--text', 'show the text, and send nothing')
    .option('--yes', 'send without asking')
    .addOption(mode('--packet', 'print the next packet, for any model to answer'))
    .addOption(mode('--answer <id>', "take that packet's answer on stdin"))
    .addOption(mode('--set-aside', 'list what the model set aside'))
    .addOption(mode('--bring-back <id>', 'put one of those back in the inbox'))
    .option('--json', 'print one JSON value')
    .action(async (proposal: string | undefined, options: Options) => {
      const pantry = openPantry();
      if (options.setAside) return print(options, listSetAside(pantry), describeSetAside);
      if (options.bringBack !== undefined)
        return print(options, bringBack(pantry, options.bringBack), ({ id }) => `${id} is back.`);
      if (options.answer !== undefined) return takeAnswer(pantry, options.answer, options);
      const project = options.project === undefined ? undefined : resolveProject(pantry, options.project);
      const scope = { project, proposal, maxTokens: options.maxTokens };
      return options.packet ? showPacket(pantry, scope, options) : run(pantry, scope, options);
    });
}
