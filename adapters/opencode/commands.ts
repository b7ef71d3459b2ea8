import path from 'node:path';
import * as z from 'zod/mini';
import { parseJsonc } from '@/lib/base/files/jsonc';
import { readText } from '@/lib/base/files/text';
import { ifValid } from '@/lib/harness/happenings';
import type { Machine } from '@/lib/harness/harness';
import { readTemplates, type Template, templatesOf } from '@/lib/harness/templates';
import { configFolders } from './home';

const PLACEHOLDER = /\$ARGUMENTS|\$\d+|!`[^`]+`/;

const definitions = ifValid(z.record(z.string(), z.object({ template: ifValid(z.string()) })));
const configSchema = z.object({ command: definitions, commands: definitions });

function inConfig(file: string): Template[] {
  try {
    const { command, commands } = configSchema.parse(parseJsonc(readText(file) ?? '{}', file));
    const defined = Object.entries({ ...command, ...commands });
    return defined.flatMap(([name, { template = '' }]) => templatesOf(name, template, PLACEHOLDER));
  } catch {
    return []; // OpenCode does not start with a config that does not read, so it expanded nothing from it.
  }
}

function configuredIn(folder: string): Template[] {
  return ['opencode.json', 'opencode.jsonc'].flatMap((name) => inConfig(path.join(folder, name)));
}

function definedIn(folder: string): Template[] {
  const files = { extension: '.md', placeholder: PLACEHOLDER };
  const inFiles = ['commands', 'command'].flatMap((name) => readTemplates(path.join(folder, name), files));
  return [...inFiles, ...configuredIn(folder)];
}

/** Gives the custom commands that apply in a folder: its own, those of the folders above it, and the user's. */
export function commandFinder(machine: Machine): (cwd: string | undefined) => Template[] {
  const found = new Map<string | undefined, Template[]>();

  function commandsIn(cwd: string | undefined): Template[] {
    const templates = found.get(cwd) ?? search(cwd);
    found.set(cwd, templates);
    return templates;
  }

  function search(cwd: string | undefined): Template[] {
    if (cwd === undefined) return configFolders(machine).flatMap(definedIn);
    if (!path.isAbsolute(cwd)) return commandsIn(undefined);
    const above = path.dirname(cwd) === cwd ? undefined : path.dirname(cwd);
    return [...definedIn(path.join(cwd, '.opencode')), ...configuredIn(cwd), ...commandsIn(above)];
  }

  return commandsIn;
}
