import { messageOf } from '@/lib/base/errors';
import { oneLine } from '@/lib/base/files/markdown';
import { isRecord } from '@/lib/base/files/schema';
import { iso } from '@/lib/base/time';
import type { Offer } from '../agent/offers';
import { objectIn } from '../agent/reply';
import type { Attempt, Verdict } from '../state/run';
import { type Bench, callHarness, Halt } from './bench';
import { criticPrompt } from './prompts';

/** An entry in another shape than the one asked for is still a finding. */
function findingsIn({ output }: Bench, list: unknown): Promise<string[]> {
  const texts = [list ?? []].flat().map((entry) => (isRecord(entry) ? Object.values(entry).join(': ') : String(entry)));
  return Promise.all(texts.filter((text) => text.trim() !== '').map((text) => output.clean(oneLine(text))));
}

async function ask(bench: Bench, critic: Offer, attempt: Attempt): Promise<Verdict> {
  const { pantry, plan, run, output } = bench;
  output.step(`Critic: ${critic.name}`);
  const result = await callHarness(bench, critic, 'read-only', await criticPrompt(pantry, run, plan.proposal, attempt));
  if (!result.ok) throw new Error(result.message);
  const { blockers, notes } = objectIn(result.reply, 'blockers');
  return {
    commit: attempt.commit,
    at: iso(pantry.now()),
    harness: critic.harness,
    independent: critic.harness !== run.harness,
    blockers: await findingsIn(bench, blockers),
    notes: await findingsIn(bench, notes),
  };
}

/** If the critic cannot answer, the author's own harness is asked. No answer is never a pass. */
export async function review(bench: Bench, attempt: Attempt): Promise<Verdict> {
  const { critic, worker } = bench.plan;
  try {
    return await ask(bench, critic, attempt);
  } catch (error) {
    if (error instanceof Halt && (error.kind !== 'waits' || critic === worker)) throw error;
    bench.output.activity({ type: 'notice', text: messageOf(error) });
  }
  return ask(bench, worker, attempt).catch((error: unknown) => {
    throw error instanceof Halt ? error : new Halt('stopped', `The critic gave no verdict. ${messageOf(error)}`);
  });
}
