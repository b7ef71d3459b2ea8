// The kinds of entry that adapters register. Each knows how to add itself to a file's text, and to take itself out.
import path from 'node:path';
import type { JSONPath } from 'jsonc-parser';
import { PantryError } from '@/lib/base/errors';
import { valueAt, withoutValue, withValue } from '@/lib/base/files/json-text';
import { readText } from '@/lib/base/files/text';
import { isOwnHookCommand } from '@/lib/core/pantry/registered-names';
import type { Registration, Site } from '@/lib/harness/connector';
import { fieldsOf } from '@/lib/harness/payload';

export type Entry = Pick<Registration, 'add' | 'remove'>;

export function combined(...entries: Entry[]): Entry {
  return {
    add: (text) => entries.reduce((result, entry) => entry.add(result), text),
    remove: (text) => entries.reduceRight((result, entry) => entry.remove(result), text),
  };
}

function listAt(text: string, file: string, keys: JSONPath): unknown[] {
  const list = valueAt(text, file, keys);
  return Array.isArray(list) ? list : [];
}

/** An object under a key of the product's own. Keys that the owner added to it, such as `env`, stay. */
export function jsonObject(file: string, keys: JSONPath, value: Record<string, unknown>): Entry {
  return {
    add: (text) =>
      Object.entries(value).reduce((result, [key, wanted]) => {
        const isThere = JSON.stringify(valueAt(result, file, [...keys, key])) === JSON.stringify(wanted);
        return isThere ? result : withValue(result, file, [...keys, key], wanted);
      }, text),
    remove: (text) => withoutValue(text, file, keys),
  };
}

export function jsonListItem(file: string, keys: JSONPath, item: string): Entry {
  return {
    add: (text) => (listAt(text, file, keys).includes(item) ? text : withValue(text, file, [...keys, -1], item)),
    remove(text) {
      const index = listAt(text, file, keys).indexOf(item);
      return index === -1 ? text : withoutValue(text, file, [...keys, index]);
    },
  };
}

export interface CommandHook {
  event: string;
  matcher?: string;
  timeout: number;
}

/** Command hooks in the layout that several harnesses share: `hooks.<event>[].hooks[]`. */
export function jsonHooks(
  file: string,
  hooks: readonly CommandHook[],
  handler: { command: string; name?: string },
): Entry {
  const ownIn = (text: string, event: string) =>
    listAt(text, file, ['hooks', event]).flatMap((value, group) => {
      const { matcher, hooks: listed } = fieldsOf(value);
      const handlers = Array.isArray(listed) ? listed.map(fieldsOf) : [];
      return handlers.flatMap(({ command }, index) => {
        const keys = handlers.length === 1 ? ['hooks', event, group] : ['hooks', event, group, 'hooks', index];
        return isOwnHookCommand(command) ? [{ keys, matcher, command }] : [];
      });
    });
  const removeFrom = (text: string, event: string, keepLast = 0): string => {
    const own = ownIn(text, event).at(-1 - keepLast);
    return own ? removeFrom(withoutValue(text, file, own.keys), event, keepLast) : text;
  };
  const addOne = (text: string, { event, matcher, timeout }: CommandHook) => {
    const [own, ...more] = ownIn(text, event);
    if (own?.command === handler.command && own.matcher === matcher && more.length === 0) return text;
    const group = { matcher, hooks: [{ type: 'command', ...handler, timeout }] };
    // Added before the old one goes, so that the event keeps its place and the diff shows only what differs.
    return removeFrom(withValue(text, file, ['hooks', event, -1], group), event, 1);
  };
  return {
    add: (text) => hooks.reduce(addOne, text),
    remove: (text) =>
      Object.keys(fieldsOf(valueAt(text, file, ['hooks']))).reduceRight((rest, event) => removeFrom(rest, event), text),
  };
}

/** Lines at the end of a text file, between two marker lines. */
export function markedBlock(opening: string, body: string, closing: string): Entry {
  const block = `${opening}\n${body.trimEnd()}\n${closing}\n`;
  const find = (text: string) => {
    const end = text.indexOf(closing);
    const start = end === -1 ? -1 : text.lastIndexOf(opening, end);
    return start === -1
      ? null
      : { before: text.slice(0, start), after: text.slice(end + closing.length).replace(/^\n/, '') };
  };
  return {
    add(text) {
      const found = find(text);
      if (found) return found.before + block + found.after;
      return text === '' ? block : `${text.replace(/\n?$/, '\n')}\n${block}`;
    },
    remove(text) {
      const found = find(text);
      return found ? found.before.replace(/\n\n$/, '\n') + found.after : text;
    },
  };
}

/** The adapter's built plugin, as a whole file. It is a copy, so that the harness boots whatever becomes of the install. */
export function pluginFile(file: string, harness: string, { packageRoot, launcher }: Site): Registration {
  const heading = '// Written by "pantry-signals init", and removed by "pantry-signals uninstall".\n';
  return {
    file,
    holds: 'plugin',
    userWide: true,
    add(text) {
      if (text !== '' && !text.startsWith(heading)) {
        throw new PantryError('conflict', `${file} was not written by pantry-signals. Move it away first.`);
      }
      const built = path.join(packageRoot, 'dist', 'plugins', `${harness}.js`);
      const plugin = readText(built);
      if (plugin === null) throw new PantryError('not-found', `${built} is missing. Install pantry-signals again.`);
      return `${heading}const HOOK_COMMAND = ${JSON.stringify([...launcher.argv, 'hook', harness])};\n\n${plugin}`;
    },
    remove: (text) => (text.startsWith(heading) ? '' : text),
  };
}
