// Puts a role's question to the harness, in a throw-away copy of the default branch.
import { inScratchFolder } from '@/lib/base/files/scratch';
import { git } from '@/lib/base/git/run';
import { MINUTE } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { redactThoroughly } from '@/lib/core/privacy/redact-thoroughly';
import { locateProject } from '@/lib/core/projects/locate';
import type { CheckResult } from '@/lib/tasks/contract/facts';
import { cleanTail } from '@/lib/tasks/state/clean';
import { checkKey } from '@/lib/tasks/state/receipt';
import { runCheck } from '@/lib/tasks/verify/run-check';
import { fillPrompt, fillSections } from '../agent/prompt-file';
import { runHarness } from '../agent/run-harness';
import { NO_HOOKS } from '../merge/worktree';
import { charging, readBudget } from '../state/budget';
import { receiptLines } from '../work/prompts';
import type { RolePlan } from './plan';

const MAX_SECTION = 150_000;

async function probe(pantry: Pantry, { brief, project }: RolePlan, cwd: string): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const command of brief.probes ?? []) {
    const timeoutMs = pantry.config.runs.checkMinutes * MINUTE;
    const { output, ...ran } = await runCheck(command, { cwd, env: pantry.env, timeoutMs });
    const tail = await cleanTail({ pantry, location: { ...locateProject(project), checkout: cwd } }, output);
    results.push({ key: checkKey(command), command, ...ran, tail });
  }
  return results;
}

async function promptFor(pantry: Pantry, { role }: RolePlan, given: Record<string, string[]>): Promise<string> {
  const sections: Record<string, string[]> = {};
  for (const [name, lines] of Object.entries(given).filter(([, some]) => some.length > 0)) {
    const text = await redactThoroughly(pantry, lines.join('\n'));
    sections[name] = [text.slice(0, MAX_SECTION), ...(text.length > MAX_SECTION ? ['(Cut short here.)'] : [])];
  }
  const closing = fillPrompt(pantry, 'lib/runs/prompts/role.md', {
    ...sections,
    schema: [JSON.stringify(role.answer)],
  });
  return `${fillSections(role.prompt, sections)}\n\n${closing}`;
}

/** The copy holds only what is committed, so the owner's `.env` is not in it and no probe touches their checkout. */
export async function askRole(pantry: Pantry, plan: RolePlan, turn: string, earlier: string[]) {
  const { role, offer, project, commit, brief, isUnattended } = plan;
  return inScratchFolder('role', async (folder) => {
    const inCopy = (...args: string[]) => git({ cwd: folder, env: pantry.env }, [...NO_HOOKS, ...args]);
    await inCopy('clone', '--quiet', '--shared', '--no-checkout', '--', project, '.');
    await inCopy('checkout', '--quiet', '--detach', commit);
    const probed = await probe(pantry, plan, folder);
    const { minutes, costUsd } = pantry.config.runs;
    const { limits, used } = readBudget(pantry);
    const capUsd = Math.min(costUsd, isUnattended ? limits.costUsd - used.costUsd : Infinity);
    const prompt = await promptFor(pantry, plan, { ...brief.sections, probes: receiptLines(probed), earlier });
    const start = () =>
      runHarness(pantry, {
        ...(role.rights === 'none' ? { rights: 'none' } : { rights: 'read-only', folder, webSearch: role.webSearch }),
        harness: offer.harness,
        model: offer.model,
        prompt,
        timeoutMs: minutes * MINUTE,
        maxCostUsd: capUsd,
      });
    const result = await charging(pantry, { run: turn, capUsd }, start, (end) => !end.ok && end.failure !== 'over-cap');
    return { result, probed };
  });
}
