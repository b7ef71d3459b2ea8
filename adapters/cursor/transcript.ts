// A transcript has no ids, folder or results, and at most the minute of each prompt.
import fs from 'node:fs';
import * as z from 'zod/mini';
import { readText } from '@/lib/base/files/text';
import { ifValid } from '@/lib/harness/happenings';
import { readTranscript } from '@/lib/harness/lines';
import type { Sink } from '@/lib/harness/store';
import { type Call, filesOf, fromCall, fromUserText, reporterFor } from './chat';
import { placeOf } from './layout';
import { folderOfProject } from './slug';

/** As in `<timestamp>Tuesday, Aug 4, 2026, 3:28 PM (UTC-7)</timestamp>`. */
const SENT_AT = /<timestamp>([^<(]+)\((UTC[^)]*)\)<\/timestamp>/;
/** Context that Cursor adds as a message of its own. */
const ONLY_CONTEXT = /^\s*<(\w+)[\s>][\s\S]*<\/\w+>\s*$/;

const text = ifValid(z.string());
const blockSchema = z.object({ type: text, text, name: text, input: z.optional(z.unknown()) });
const rowSchema = z.object({ message: z.object({ content: z.union([z.string(), z.array(blockSchema)]) }) });

type Step = { type: 'message'; text: string } | ({ type: 'call' } & Call) | { type: 'end'; isAborted: boolean };

function stepsOfRow(row: Record<string, unknown>): Step[] {
  if (row.type === 'turn_ended') return [{ type: 'end', isAborted: row.status === 'aborted' }];
  if (row.role !== 'user' && row.role !== 'assistant') return [];
  const { content } = rowSchema.parse(row).message;
  const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  if (row.role === 'user') return [{ type: 'message', text: blocks.flatMap((block) => block.text ?? []).join('\n') }];
  return blocks.flatMap((block) =>
    'name' in block && block.name ? [{ type: 'call', name: block.name, input: block.input }] : [],
  );
}

function stepsOfLog(file: string, sink: Sink): Step[] {
  const steps: Step[] = [];
  const record = (row: Record<string, unknown>) => steps.push(...stepsOfRow(row));
  readTranscript({ path: file }, null, sink, { state: z.null(), start: () => null, handler: () => ({ record }) });
  return steps;
}

/** The older format: a line `user:` or `assistant:` starts a turn, and a call's arguments are indented below it. */
function stepsOfPlainText(file: string): Step[] {
  return (readText(file) ?? '').split(/^(?=(?:user|assistant):$)/m).flatMap((turn): Step[] => {
    if (turn.startsWith('user:')) return [{ type: 'message', text: turn.slice('user:'.length) }];
    return Array.from(turn.matchAll(/^\[Tool call\] (\S+)((?:\n[ \t].*)*)/gm), ([, name = '', body = '']) => {
      const fields = Array.from(body.matchAll(/^[ \t]+(\w+)(?:: |=)(.*)$/gm), ([, key, value]) => [key, value]);
      // A file's content follows its path, and may have lines that look like arguments.
      return { type: 'call', name, input: Object.fromEntries(fields.reverse()) };
    });
  });
}

function timeOf(step: Step): number | undefined {
  const [, moment, zone] = (step.type === 'message' && SENT_AT.exec(step.text)) || [];
  return Date.parse(`${moment} ${zone}`) || undefined;
}

export function readTranscriptFile(file: string, sink: Sink): void {
  const { project, id, parent } = placeOf(file);
  const steps = file.endsWith('.txt') ? stepsOfPlainText(file) : stepsOfLog(file, sink);
  if (parent === undefined && !steps.some(({ type }) => type === 'message')) {
    // A chat that failed at once holds only its end.
    if (steps.length !== 1 || steps[0]?.type !== 'end')
      sink.problem('no message from the user; it is damaged, or this is a format change');
    return;
  }
  const files = steps.flatMap((step) => (step.type === 'call' ? filesOf(step) : []));
  const cwd = folderOfProject(project, files);
  const { birthtimeMs, mtimeMs } = fs.statSync(file);
  let at = Math.floor(Math.min(birthtimeMs || mtimeMs, mtimeMs, ...steps.flatMap((step) => timeOf(step) ?? [])));
  sink.session({ id, cwd, parent, startedAt: at });

  const report = reporterFor(id, sink);
  for (const step of steps) {
    // A millisecond each keeps the steps in order.
    at = Math.max(at + 1, timeOf(step) ?? 0);
    if (step.type === 'end' && step.isAborted) report(at, [{ type: 'interrupt' }]);
    if (step.type === 'call') report(at, fromCall(step, cwd));
    // A child's task reads like a prompt, but the parent's model wrote it.
    if (step.type !== 'message' || parent !== undefined) continue;
    if (step.text.includes('<user_query>') || !ONLY_CONTEXT.test(step.text)) report(at, fromUserText(step.text));
  }
}
