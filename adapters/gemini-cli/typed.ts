import path from 'node:path';
import { parse } from 'smol-toml';
import { readTemplates, type Template } from '@/lib/harness/templates';
import { withoutWrappers } from '@/lib/harness/wrappers';

const FILE_CONTENTS = '--- Content from referenced files ---';
const SHELL_LINE = /^I ran the following shell command:\n```sh\n([\s\S]*?)\n```/;
const STEERING_HINT = /^User steering update:\s*(?:<user_input>([\s\S]*?)<\/user_input>|(.*))/;

/** Messages that Gemini CLI sends in the owner's name. */
const CANNED = [
  /^(System: )?Please continue\.$/,
  /^System: Potential loop detected\./,
  /^\[System: You (successfully executed a tool|previously generated thoughts|previously returned an empty response)/,
  /^I ran the following shell command:/,
  /^This is the Gemini CLI\. We are setting up the context/,
  /^Here is (the user's editor context|a summary of changes in the user's editor context)/,
  /^You are an AI agent that brings the power of Gemini directly into the terminal/,
];

/** The text of a user message, without what hooks and `@file` added to it. */
export function ownText(parts: string[]): string {
  const [text = ''] = parts.join('').split(FILE_CONTENTS, 1);
  return withoutWrappers(text, ['background_output']);
}

export function isCanned(text: string): boolean {
  return CANNED.some((pattern) => pattern.test(text));
}

/** The command of a `!` line. */
export function shellCommand(text: string): string | undefined {
  return SHELL_LINE.exec(text)?.[1];
}

/** A hint typed while the model works, which travels with the next tool results. */
export function steeringHint(parts: string[]): string | undefined {
  const match = parts.map((part) => STEERING_HINT.exec(part)).find(Boolean);
  return (match?.[1] ?? match?.[2])?.trim();
}

/** The custom commands in a `.gemini` folder. Old releases record them only as expanded. */
export function customCommands(folder: string): Template[] {
  return readTemplates(path.join(folder, 'commands'), {
    extension: '.toml',
    placeholder: /[!@]\{(?:\{\{args\}\}|[^{}])*\}|\{\{args\}\}/,
    body: (text) => String(parse(text).prompt ?? ''),
  });
}
