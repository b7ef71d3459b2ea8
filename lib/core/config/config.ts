import path from 'node:path';
import * as z from 'zod/mini';
import { readJson } from '@/lib/base/files/jsonc';
import { checksum } from '@/lib/base/files/names';
import { remembering } from '@/lib/base/remember';
import { clonesOf } from '../projects/clones';
import { markedFolder, repositoryOf } from './marked-folders';
import { checkPrivacyKeys } from './privacy-keys';
import { runSettingsSchema } from './run-settings';

const strings = z._default(z.array(z.string()), []);
const flag = (fallback: boolean) => z._default(z.boolean(), fallback);

/** A path that stays inside the project: it may come from a repository that someone else wrote. */
const projectPath = z
  .string()
  .check(
    z.refine(
      (file) =>
        file !== '' &&
        !path.win32.isAbsolute(file) &&
        !file.split(/[\\/]/).some((part) => part === '..' || part.toLowerCase() === '.git'),
      'expected a relative path inside the project',
    ),
  );

/** The keys that a project's own settings may override. */
export const placesShape = {
  record: z.optional(z.partial(z.object({ signals: projectPath, plans: projectPath }))),
  files: z.optional(
    z.partial(z.object({ rules: projectPath, voice: projectPath, figures: projectPath, notes: projectPath })),
  ),
};

/** Fewer leave no room beside a packet's instructions. */
export const MIN_REFINE_TOKENS = 20_000;

const configSchema = z.object({
  /** Any text that is the same on all of one person's machines. Only its hash is stored. */
  owner: z.optional(z.string()),
  /** More stores to read, by harness id. */
  roots: z._default(z.record(z.string(), z.array(z.string())), {}),
  /** Words and phrases to redact. */
  deny: strings,
  projects: z._default(z.record(z.string(), z.object({ excluded: flag(false), private: flag(false) })), {}),
  kinds: z._default(z.record(z.string(), z.object({ enabled: flag(false) })), {}),
  gate: z.prefault(z.object({ enabled: flag(true), skipPhrases: z._default(z.array(z.string()), ['just do it']) }), {}),
  refine: z.prefault(z.object({ maxTokens: z._default(z.int().check(z.minimum(MIN_REFINE_TOKENS)), 300_000) }), {}),
  runs: z.prefault(runSettingsSchema, {}),
  ...placesShape,
});

export type Config = z.infer<typeof configSchema>;

export function configFile(home: string): string {
  return path.join(home, 'config.json');
}

export function loadConfig(home: string): Config {
  const config = readJson(configFile(home), configSchema);
  if (config) checkPrivacyKeys(configFile(home));
  return config ?? configSchema.parse({});
}

type Mark = 'excluded' | 'private';
type Owner = { config: Config; home: string; userHome: string };

/** A harvest asks about every session, and an answer may take a look at the disk. */
const answers = new WeakMap<Config, Partial<Record<Mark, (project: string) => string | null>>>();

function entryFinder({ config, userHome }: Owner, mark: Mark): (project: string) => string | null {
  const entries = Object.keys(config.projects)
    .filter((written) => config.projects[written]?.[mark])
    .map((written) => {
      const { path: folder, covers } = markedFolder(written, userHome);
      // Quotes go by project, so a private part of a repository makes all of it private.
      return { written, covers, whole: mark === 'private' && folder !== null ? repositoryOf(folder) : null };
    });
  return remembering(
    (project) => entries.find(({ covers, whole }) => whole === project || covers(project))?.written ?? null,
  );
}

/** The key of `projects` that gives a project or folder this mark. Every such question is answered here. */
export function markedBy(owner: Owner, project: string, mark: Mark): string | null {
  const finders = answers.get(owner.config) ?? {};
  answers.set(owner.config, finders);
  finders[mark] ??= entryFinder(owner, mark);
  const find = finders[mark];
  if (!hasMarks(owner, mark)) return null;
  // A mark follows the repository to its other clones, and through a rename.
  return clonesOf(owner)
    .of(project)
    .reduce((entry, clone) => entry ?? find(clone), find(project));
}

/** Whether the owner marked this project, or a folder above it, as excluded or private. */
export function isMarked(owner: Owner, project: string | null, mark: Mark): boolean {
  return project !== null && markedBy(owner, project, mark) !== null;
}

export function hasMarks({ config }: Owner, mark: Mark): boolean {
  return Object.values(config.projects).some((marks) => marks[mark]);
}

/** Text that was kept under another value may no longer be shown. */
export function privacyStamp(owner: Owner): string {
  const { deny, projects } = owner.config;
  const aliases = Object.keys(projects).length > 0 ? clonesOf(owner).aliases() : [];
  const marked = aliases.filter(
    ([folder]) => isMarked(owner, folder, 'private') || isMarked(owner, folder, 'excluded'),
  );
  return checksum(JSON.stringify([deny, projects, ...marked]));
}

/** The folders that the config names one by one, which a name or a glob does not. */
export function configuredFolders({ config, userHome }: Owner): string[] {
  return Object.keys(config.projects).flatMap((written) => markedFolder(written, userHome).path ?? []);
}
