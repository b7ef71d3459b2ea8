import path from 'node:path';
import type { Machine } from '@/lib/harness/harness';
import { readTemplates, type Template } from '@/lib/harness/templates';
import { withoutWrappers } from '@/lib/harness/wrappers';
import { codexHome } from './home';

const REQUEST_HEADING = /^## My request(?: for Codex)?:[ \t]*/m;
/** The apps keep adding kinds of preamble, but each opens with a heading of several words that ends in a colon. */
const PREAMBLE_HEADING = /^##? \S+ .+:(\r?\n|$)/;
const EDITOR_CONTEXT = /^# (Context from my IDE setup|Files mentioned by the user):/;
const SKILL_BODY = /^<skill>\s*<name>/;
const INJECTED_TAGS = [
  'codex_delegation',
  'hook_prompt',
  'turn_aborted',
  'user_action',
  'user_shell_command',
  'recommended_plugins',
];

/** Messages that Codex sends in the owner's name: for `/init`, an approved plan, a review or a compaction. */
const CANNED = [
  /^# AGENTS\.md instructions\b/,
  /^Generate a file named AGENTS\.md that serves as a contributor guide/,
  /^Implement the plan\.$/,
  /^(PLEASE IMPLEMENT THIS PLAN|Implement the following plan):/,
  /^A previous agent produced the plan below/,
  /^Another language model started to solve this problem/,
];

/** The owner's own words in a user message; empty if it has none. */
export function typedPart(message: string): string {
  const text = withoutWrappers(message, INJECTED_TAGS);
  if (SKILL_BODY.test(text) || CANNED.some((pattern) => pattern.test(text))) return '';
  const heading = PREAMBLE_HEADING.test(text) ? REQUEST_HEADING.exec(text) : null;
  if (heading) return text.slice(heading.index + heading[0].length).trim();
  return EDITOR_CONTEXT.test(text) ? '' : text;
}

/** Custom prompts, which the terminal expands before anything is recorded. */
export function customPrompts(machine: Machine): Template[] {
  const folder = path.join(codexHome(machine), 'prompts');
  const templates = readTemplates(folder, { extension: '.md', placeholder: /\$(?:[1-9]|[A-Z][A-Z0-9_]*)/ });
  return templates.map((template) => ({ ...template, name: `prompts:${template.name}` }));
}
