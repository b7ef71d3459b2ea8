// How an adapter says what its harness loads. It names the files, and `lib/core/rules` works out which are in force.

/** Reads for an adapter, which keeps parsers out of the hook bundle. What cannot be read counts as absent. */
export interface Disk {
  text(file: string): string | null;
  /** A JSON or TOML file's keys, or the front matter of any other. */
  settings(file: string): Record<string, unknown>;
  /** The files that match a glob under a folder, as absolute paths. */
  find(folder: string, glob: string): string[];
}

/** The rules files that a harness would load in one project, or for the user. Paths are absolute, and need not exist. */
export interface RuleSources {
  /** Where a rule may be written, the preferred file first. Empty if the harness has no such file. */
  targets: string[];
  /** Only the first group in which a file exists is loaded, so it hides those after it. By default, `[targets]`. */
  groups?: string[][];
  /** Loaded into every session, whatever else exists. */
  besides?: string[];
  /** Loaded only for some files or requests. */
  sometimes?: string[];
  /** How many `@path` imports deep the harness goes. By default it follows none. */
  importDepth?: number;
  /** The harness reads no more than this of all the files together. `raise` tells the owner how to change that. */
  limit?: { bytes: number; raise: string };
}

/** Groups for a harness that loads only the first of these files that exists. */
export function firstOf(files: readonly string[]): string[][] {
  return files.map((file) => [file]);
}
