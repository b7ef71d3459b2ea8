import { addTally, emptyTally, type Tally } from '@/harvest/refine/answers/tally';
import { estimateTokens, type Packet } from '@/harvest/refine/packets/packet';
import { PantryError } from '@/lib/base/errors';
import { loadConfig } from '@/lib/core/config/config';
import { withLock } from '@/lib/core/pantry/locks';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { FailureKind } from '@/lib/harness/headless';
import type { HarnessResult } from '@/lib/runs/agent/run-harness';
import { appendRefined } from '@/lib/signals/refined/log';
import { answerPacket, asOnlyRun, capOf, makePacket, type RefineOptions } from './packets';

/** Answers one prompt. `packet` is what the prompt was made from. */
export type Ask = (prompt: string, packet: Packet, signal?: AbortSignal) => Promise<HarnessResult>;

export interface RefineSummary extends Tally {
  /** Those that were answered and stored. */
  packets: number;
  /** In and out, as the harness counted them, else an estimate. */
  tokens: number;
  /** `null` if the harness does not say. */
  costUsd: number | null;
  /** Why the run ended early. What was finished is kept, and the next run goes on from there. */
  failure: { kind: FailureKind | 'malformed'; message: string } | null;
}

export interface RefineProgress {
  step: Packet['step'];
  /** The sessions that this packet reads, or the proposals that it writes. */
  count: number;
  isRetry: boolean;
  soFar: RefineSummary;
}

export interface RunControls {
  signal?: AbortSignal;
  onProgress?(progress: RefineProgress): void;
}

const STOPPED = { kind: 'stopped', message: 'Stopped.' } as const;

const askedAgain = (prompt: string, reason: string) =>
  `${prompt}\n## Second try\n\n${reason}\nAnswer with the JSON object alone, in the form above.\n`;

/** The owner may mark a project private while a run goes on. */
const asConfiguredNow = (pantry: Pantry): Pantry => ({ ...pantry, config: loadConfig(pantry.home) });

function recordWaste(pantry: Pantry, before: RefineSummary, after: RefineSummary): void {
  const tokens = after.tokens - before.tokens;
  const costUsd = after.costUsd === null ? undefined : after.costUsd - (before.costUsd ?? 0);
  if (tokens > 0) withLock(pantry, 'record', () => appendRefined(pantry, [{ type: 'wasted', tokens, costUsd }]));
}

class Run {
  readonly summary: RefineSummary = { ...emptyTally(), packets: 0, tokens: 0, costUsd: null, failure: null };

  constructor(
    private readonly pantry: Pantry,
    private readonly ask: Ask,
    private readonly options: RefineOptions,
    private readonly controls: RunControls,
  ) {}

  /** Sends one packet, and once more if its answer is malformed. Returns why the run must end, if it must. */
  async send(packet: Packet): Promise<RefineSummary['failure']> {
    const { summary, controls } = this;
    const before = { tokens: summary.tokens, costUsd: summary.costUsd ?? 0 };
    const count = packet.step === 'find' ? packet.read.length : Object.keys(packet.tasks).length;
    const cap = capOf(this.pantry, this.options);
    for (let prompt = packet.prompt; ; ) {
      const isRetry = prompt !== packet.prompt;
      if (controls.signal?.aborted) return STOPPED;
      if (summary.tokens + estimateTokens(prompt) > cap)
        return {
          kind: 'over-cap',
          message: `The next packet would pass the cap of ${cap.toLocaleString('en-US')} tokens.`,
        };
      controls.onProgress?.({ step: packet.step, count, isRetry, soFar: structuredClone(summary) });
      const result = await this.ask(prompt, packet, controls.signal);
      const { usage } = result;
      if (usage) summary.tokens += usage.inputTokens + usage.outputTokens;
      else if (result.ok) summary.tokens += estimateTokens(prompt + result.reply);
      if (typeof usage?.costUsd === 'number') summary.costUsd = (summary.costUsd ?? 0) + usage.costUsd;
      if (!result.ok) return { kind: result.failure, message: result.message };

      const costUsd = summary.costUsd === null ? null : summary.costUsd - before.costUsd;
      const spent = { tokens: summary.tokens - before.tokens, costUsd };
      try {
        addTally(summary, await answerPacket(asConfiguredNow(this.pantry), packet.id, result.reply, spent));
        summary.packets++;
        return null;
      } catch (error) {
        if (!(error instanceof PantryError) || !['invalid', 'conflict'].includes(error.code)) throw error;
        if (error.code === 'conflict') return { kind: 'other', message: error.message };
        if (isRetry) return { kind: 'malformed', message: error.message };
        prompt = askedAgain(packet.prompt, error.message);
      }
    }
  }
}

/** Sends packet after packet, until all is read and written. Call it only after a yes, with the preview's `agreed`. */
export function runRefine(
  pantry: Pantry,
  ask: Ask,
  agreed: RefineOptions,
  controls: RunControls = {},
): Promise<RefineSummary> {
  return asOnlyRun(pantry, async () => {
    const run = new Run(pantry, ask, agreed, controls);
    const { summary } = run;
    while (!summary.failure) {
      const packet = await makePacket(asConfiguredNow(pantry), agreed);
      if (!packet) break;
      const before = { ...summary };
      summary.failure = await run.send(packet);
      if (summary.failure) recordWaste(pantry, before, summary);
      if (agreed.proposal !== undefined) break;
    }
    return summary;
  });
}
