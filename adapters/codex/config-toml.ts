import { parse, stringify, TomlError } from 'smol-toml';
import { PantryError } from '@/lib/base/errors';
import { SERVER_NAME } from '@/lib/core/pantry/registered-names';
import { fieldsOf } from '@/lib/harness/payload';
import type { Entry } from '@/lib/setup/connect/entries';

/** Our table and any under it, each up to its last line that is not blank or a comment. */
const OWN_TABLES = new RegExp(
  `\\n?^\\[mcp_servers\\.["']?${SERVER_NAME}["']?(?:\\.[^\\]]+)?\\].*\\n?(?:(?:[ \\t]*(?:#.*)?\\n)*[ \\t]*[^\\s#[].*\\n?)*`,
  'gm',
);

export function parseToml(text: string, file: string): Record<string, unknown> {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n', 1)[0]?.replace('Invalid TOML document: ', '');
    throw new PantryError('invalid', `${file}, line ${error.line}: ${cause}. Fix the TOML there.`);
  }
}

function ownServer(text: string, file: string): Record<string, unknown> {
  return fieldsOf(fieldsOf(parseToml(text, file).mcp_servers)[SERVER_NAME]);
}

/** The server as a table at the end. It has no marker comments, since Codex adds its own tables between them. */
export function tomlServer(file: string, server: { command: string; args: string[] }): Entry {
  const remove = (text: string) => {
    parseToml(text, file);
    // The blank line before the table goes with it. The end of the line before does not.
    const rest = text.replace(OWN_TABLES, (table: string, at: number) =>
      table.startsWith('\n') && text[at - 1] !== '\n' ? '\n' : '',
    );
    if (Object.keys(ownServer(rest, file)).length === 0) return rest;
    throw new PantryError('conflict', `${file} has mcp_servers.${SERVER_NAME} in another form. Remove it there first.`);
  };
  return {
    remove,
    add(text) {
      const { command, args, ...kept } = ownServer(text, file);
      if (JSON.stringify({ command, args }) === JSON.stringify(server)) return text;
      const table = stringify({
        mcp_servers: { [SERVER_NAME]: { ...server, default_tools_approval_mode: 'approve', ...kept } },
      });
      const rest = remove(text);
      const result = `${rest && `${rest.replace(/\n?$/, '\n')}\n`}${table.trimEnd()}\n`;
      try {
        parse(result, { integersAsBigInt: 'asNeeded' });
      } catch {
        throw new PantryError(
          'conflict',
          `${file} has mcp_servers as an inline table. Write it as [mcp_servers.<name>] tables.`,
        );
      }
      return result;
    },
  };
}
