import { DROP_REASONS, type Tally } from '@/harvest/refine/answers/tally';
import type { Refiner } from '@/harvest/run/refine/model';
import type { RefinePreview } from '@/harvest/run/refine/preview';
import type { RefineProgress, RefineSummary } from '@/harvest/run/refine/run';
import { counted } from '@/lib/base/wording/counts';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { projectNamer } from '@/lib/history/sessions/names';
import type { SetAside } from '@/lib/signals/refined/set-aside';
import { printable, styled } from '../output';

const MADE_UP = 'This is the demo: no model is started, nothing is sent, and the answers are made up.';

export function describePreview(pantry: Pantry, preview: RefinePreview, refiner: Refiner | null): string[] {
  const { sessions, proposals, projects, harnesses, tokens, maxTokens, packets, more } = preview;
  const names = harnesses.map((id) => pantry.harnesses.find((harness) => harness.id === id)?.name ?? id);
  const work = [
    ...(sessions > 0 ? [`read ${counted(sessions, 'session')}`] : []),
    sessions > 0
      ? `write what it finds, and ${counted(proposals, 'proposal')}`
      : `write ${counted(proposals, 'proposal')}`,
  ];
  const who = refiner && !refiner.madeUp ? `${refiner.name} (${refiner.model ?? 'its default model'})` : 'A model';
  const growth = sessions > 0 ? ', and more for what it finds' : '';
  return [
    ...(refiner?.madeUp ? [MADE_UP] : []),
    `${who} would ${work.join(', then ')}.`,
    '  Sends     your prompts, and the commands, rules, docs, skills and scripts that bear on a pattern, all redacted',
    `  Projects  ${projects.map(projectNamer(pantry)).join(', ') || 'none'}`,
    `  Typed in  ${names.join(', ')}`,
    `  Size      about ${counted(tokens, 'token')} in ${counted(packets.length, 'packet')}${growth}`,
    `  Cap       ${counted(maxTokens, 'token')}${more ? ', which leaves older sessions for another run' : ''}`,
  ].map(printable);
}

export function describeProgress({ step, count, isRetry }: RefineProgress): string {
  if (isRetry) return 'The answer was malformed. Asking once more…';
  return step === 'find' ? `Reading ${counted(count, 'session')}…` : `Writing ${counted(count, 'proposal')}…`;
}

export function describeTally({ found, merged, setAside, queued, rewritten, dropped }: Tally): string[] {
  const drops = Object.entries(DROP_REASONS).flatMap(([reason, words]) => {
    const count = dropped[reason as keyof typeof DROP_REASONS];
    return count ? `  Dropped ${count}: ${words}` : [];
  });
  return [
    `Found ${found}, merged ${merged}, set aside ${setAside}, rewritten ${rewritten}.`,
    ...(queued > 0 ? [`Queued ${counted(queued, 'true habit')} with nothing to write.`] : []),
    ...drops.map((line) => styled('dim', line)),
    ...(setAside > 0 ? [styled('dim', '"pantry-signals refine --set-aside" lists what was set aside.')] : []),
  ];
}

export function describeSpending({
  packets,
  tokens,
  costUsd,
}: Pick<RefineSummary, 'packets' | 'tokens' | 'costUsd'>): string {
  return `${counted(tokens, 'token')} in ${counted(packets, 'packet')}${costUsd === null ? '' : `, $${costUsd.toFixed(2)}`}`;
}

export function describeSummary(summary: RefineSummary, { madeUp }: Refiner): string[] {
  const { failure } = summary;
  if (failure && summary.packets + summary.tokens === 0) return [styled('yellow', failure.message)];
  return [
    ...describeTally(summary),
    madeUp ? MADE_UP : `Used ${describeSpending(summary)}.`,
    ...(failure
      ? [styled('yellow', failure.message), 'What was finished is kept, and the next run goes on from there.']
      : []),
  ];
}

export function describeSetAside(list: SetAside[]): string[] {
  if (list.length === 0) return ['Nothing is set aside.'];
  return [
    ...list.flatMap(({ id, title, why }) => [`${styled('cyan', id)}  ${styled('bold', title)}`, printable(`  ${why}`)]),
    styled('dim', '\nTo bring one back: pantry-signals refine --bring-back <id>'),
  ];
}
