import { fireLessons } from '@/lib/lessons/fire/fire';
import type { Moment } from '@/lib/lessons/fire/match';
import type { HookCall } from '@/lib/tasks/gate/hook-call';
import type { ShellEffects } from '@/lib/tasks/gate/shell/effects';

function momentsOf({ event, harness }: HookCall, { writes, reads, onlyReads }: ShellEffects): Moment[] {
  if (event.type === 'prompt') return [{ on: 'topic', text: event.text }];
  if (event.type !== 'before-tool' && event.type !== 'after-tool') return [];
  const { action } = event;
  const moments: Moment[] = [];
  // A lesson is logged as fired when it is picked, so it is picked only where the model will get it.
  if ((event.type === 'before-tool') === harness.wire?.speaksBeforeTool) {
    moments.push(...[...writes, ...reads].map((text) => ({ on: 'file' as const, text })));
    if (action.type === 'shell') moments.push({ on: 'command', text: action.command });
  }
  // A pipe hides a failure's exit code, so any output counts, unless it is only a file being printed.
  if (event.type === 'after-tool' && action.type === 'shell' && (event.failed === true || !onlyReads)) {
    moments.push({ on: 'error', text: event.output });
  }
  return moments;
}

/** The lessons that this event triggers, as text for the model. */
export async function lessonsFor(call: HookCall, effects: ShellEffects): Promise<string | undefined> {
  const moments = momentsOf(call, effects).filter(({ text }) => text !== '');
  if (moments.length === 0) return undefined;
  const { pantry, location, event, harness } = call;
  return (await fireLessons(pantry, location, { session: event.session, harness: harness.id, moments })) ?? undefined;
}
