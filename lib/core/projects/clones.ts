// Which folders hold one repository. The harvest finds that out, and keeps it in a file that outlives the index.
import path from 'node:path';
import * as z from 'zod/mini';
import { groupBy } from '@/lib/base/collections';
import { readJson } from '@/lib/base/files/jsonc';
import { FORMAT_VERSION } from '@/lib/base/files/schema';
import { writeJson } from '@/lib/base/files/write';

const cloneSchema = z.object({
  /** The clone whose path stands for the repository. */
  project: z.string(),
  /** A hash of the remote's name. */
  remote: z.nullable(z.string()),
  /** The first commits. None are known of a shallow clone, or of a folder that was gone when it was met. */
  roots: z.array(z.string()),
  /** Names the git folder itself, which a rename keeps. */
  inode: z.optional(z.string()),
  /** Of git's config, when the remote was read. */
  stamp: z.optional(z.string()),
});
const fileSchema = z.object({ clones: z.record(z.string(), cloneSchema) });

/** A main checkout, now or in the past. Its worktrees go with it. */
export type Clone = z.infer<typeof cloneSchema>;

/** The part of a pantry that is needed. The file is read once for each loading of the config. */
export interface ClonesOwner {
  home: string;
  config: object;
}

const fileIn = (home: string) => path.join(home, 'repositories.json');

export class Clones {
  private readonly byPath: Map<string, Clone>;
  private byProject: Map<string, [string, Clone][]> | undefined;
  private isChanged = false;

  constructor(private readonly home: string) {
    this.byPath = new Map(Object.entries(readJson(fileIn(home), fileSchema)?.clones ?? {}));
  }

  all(): [string, Clone][] {
    return [...this.byPath];
  }

  get(folder: string): Clone | undefined {
    return this.byPath.get(folder);
  }

  set(folder: string, clone: Clone): void {
    this.byPath.set(folder, clone);
    this.byProject = undefined;
    this.isChanged = true;
  }

  /** The path that this folder's repository goes by now. */
  projectOf<Folder extends string | null | undefined>(folder: Folder): Folder | string {
    return (folder && this.byPath.get(folder)?.project) ?? folder;
  }

  /** Every folder that holds or held the same repository, this one included. */
  of(folder: string): string[] {
    this.byProject ??= groupBy(this.all(), ([, { project }]) => project);
    return this.byProject.get(this.projectOf(folder))?.map(([clone]) => clone) ?? [folder];
  }

  /** Each folder that goes by another's path, with that path. */
  aliases(): [folder: string, project: string][] {
    return this.all().flatMap(([folder, { project }]) => (folder === project ? [] : [[folder, project] as const]));
  }

  /** Call it under the `harvest` lock. */
  save(): void {
    if (this.isChanged) writeJson(fileIn(this.home), { v: FORMAT_VERSION, clones: Object.fromEntries(this.byPath) });
    this.isChanged = false;
  }
}

const loaded = new WeakMap<object, Clones>();

export function clonesOf({ home, config }: ClonesOwner): Clones {
  const clones = loaded.get(config) ?? new Clones(home);
  loaded.set(config, clones);
  return clones;
}
