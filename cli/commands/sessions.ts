import { type Command, InvalidArgumentError, Option } from 'commander';
import { openPantry } from '@/harvest/run/open-pantry';
import { counted } from '@/lib/base/wording/counts';
import { rebuildingDamagedIndex } from '@/lib/core/pantry/index-db';
import { type ListedSession, listSessions } from '@/lib/history/sessions/list';
import { projectNamer } from '@/lib/history/sessions/names';
import { resolveProject } from '@/lib/history/sessions/projects';
import { type JsonOption, print, styled } from '../output';
import { table } from '../table';

const SHOWN_BY_DEFAULT = 30;
const PREVIEW_CHARS = 60;
const NONE_READ = 'No sessions. "pantry-signals harvest" reads your transcripts.';
const NONE_MATCHES = 'No session matches. "pantry-signals sessions" shows the harnesses and projects that have some.';

interface Options extends JsonOption {
  harness?: string;
  project?: string;
  limit?: number;
}

function parseLimit(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function rowOf(
  { id, harness, project, parent, scripted, startedAt, prompts }: ListedSession,
  nameOf: (project: string) => string,
): string[] {
  const first = prompts[0]?.replace(/\s+/g, ' ') ?? '';
  const preview = first.length > PREVIEW_CHARS ? `${first.slice(0, PREVIEW_CHARS - 1)}…` : first;
  const note = parent === null ? (scripted ? '(scripted) ' : '') : '(subagent) ';
  return [startedAt.slice(0, 10), harness, id, nameOf(project ?? ''), String(prompts.length), note + preview];
}

function describe(sessions: ListedSession[], total: number, nameOf: (project: string) => string): string[] {
  const rows = table(
    ['Started', 'Harness', 'Session', 'Project', 'Prompts', 'First prompt'],
    sessions.map((session) => rowOf(session, nameOf)),
  );
  const more = `The newest ${sessions.length} of ${counted(total, 'session')}. --limit shows more, and --json every prompt.`;
  return sessions.length < total ? [...rows, styled('dim', more)] : rows;
}

export function define(command: Command): void {
  command
    .option('--harness <id>', 'only the sessions of this harness')
    .option('--project <path>', 'only the sessions of this project')
    .addOption(
      new Option('--limit <count>', `only the newest (default: ${SHOWN_BY_DEFAULT}; with --json, all)`).argParser(
        parseLimit,
      ),
    )
    .option('--json', 'print one JSON value')
    .action(async (options: Options) => {
      const pantry = openPantry();
      const { total, sessions } = await rebuildingDamagedIndex(pantry, () =>
        listSessions(pantry, {
          harness: options.harness,
          project: options.project && resolveProject(pantry, options.project),
          limit: options.limit ?? (options.json ? undefined : SHOWN_BY_DEFAULT),
        }),
      );
      const none = options.harness || options.project ? NONE_MATCHES : NONE_READ;
      print(options, sessions, () => (total === 0 ? none : describe(sessions, total, projectNamer(pantry))));
    });
}
