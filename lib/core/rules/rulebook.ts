import fs from 'node:fs';
import path from 'node:path';
import { orElse } from '@/lib/base/errors';
import { isInside } from '@/lib/base/files/names';
import { readText, statIfExists } from '@/lib/base/files/text';
import { remembering } from '@/lib/base/remember';
import type { Harness, Machine } from '@/lib/harness/harness';
import type { RuleSources } from '@/lib/harness/rules';
import { scopeOf } from '../skills/places';
import { importsOf } from './imports';

export interface LoadedFile {
  file: string;
  /** The whole file, even where the harness reads only its start. */
  text: string;
  /** Whether every session loads it. Some are loaded only for certain files. */
  always: boolean;
  importedBy?: string;
}

/** The rules files of one project, or for `null` of the user, as each harness loads them. Each is read once. */
export class Rulebook {
  /** Two names are often one file, through a link. Most names are of none, and an error is slow to make. */
  readonly realPath = remembering((file) =>
    fs.existsSync(file) ? orElse(file, () => fs.realpathSync.native(file)) : file,
  );
  /** A file that cannot be read is still there, and so still hides others. */
  private readonly onDisk = remembering((file) => orElse('', () => readText(file)));

  constructor(
    private readonly machine: Machine,
    readonly project: string | null,
    private readonly supposed: ReadonlyMap<string, string | null> = new Map(),
    private readonly sources = new Map<Harness, RuleSources>(),
  ) {}

  /** The rules as they would be if these files had these texts. `null` stands for no file. */
  supposing(texts: Iterable<readonly [file: string, text: string | null]>): Rulebook {
    const byRealPath = [...texts].map(([file, text]) => [this.realPath(file), text] as const);
    return new Rulebook(this.machine, this.project, new Map([...this.supposed, ...byRealPath]), this.sources);
  }

  /** The rules as they would be once these files exist. */
  having(...files: string[]): Rulebook {
    return this.supposing(files.map((file) => [file, this.text(file) ?? '']));
  }

  text(file: string): string | null {
    const supposed = this.supposed.get(this.realPath(file));
    return supposed === undefined ? this.onDisk(file) : supposed;
  }

  /** The size as a harness counts it, with the file's own line ends. */
  bytes(file: string): number {
    const supposed = this.supposed.get(this.realPath(file));
    return supposed === undefined ? orElse(0, () => fs.statSync(file).size) : Buffer.byteLength(supposed ?? '');
  }

  sourcesOf(harness: Harness): RuleSources {
    const known = this.sources.get(harness);
    if (known) return known;
    const { project } = this;
    const { targets, groups = [targets], ...rest } = harness.rules(scopeOf(this.machine, project));
    // A name may come from the settings of a cloned repository.
    const isWritable = (file: string) =>
      project === null || (isInside(project, file) && !/(^|[\\/])\.git[\\/]/i.test(path.relative(project, file)));
    const sources = { ...rest, groups, targets: targets.filter(isWritable) };
    this.sources.set(harness, sources);
    return sources;
  }

  /** Each file once, in the order of loading, with what it imports after it. */
  loadedBy(harness: Harness): LoadedFile[] {
    const { groups = [], besides = [], sometimes = [], importDepth = 0 } = this.sourcesOf(harness);
    const loaded = new Map<string, LoadedFile>();
    const load = (source: Omit<LoadedFile, 'text'>, depth: number) => {
      const { file, always } = source;
      const text = this.mayHoldRules(file) ? this.text(file) : null;
      if (text === null || loaded.has(this.realPath(file))) return;
      loaded.set(this.realPath(file), { ...source, text });
      if (depth === 0) return;
      for (const imported of importsOf(file, text, this.machine.userHome))
        load({ file: imported, always, importedBy: file }, depth - 1);
    };
    const winners = groups.find((group) => group.some((file) => this.text(file) !== null)) ?? [];
    for (const file of [...winners, ...besides]) load({ file, always: true }, importDepth);
    for (const file of sometimes) load({ file, always: false }, importDepth);
    return [...loaded.values()];
  }

  /** Whether the harness loads this file into every session. */
  loads(harness: Harness, file: string): boolean {
    return this.loadedBy(harness).some((one) => one.always && this.realPath(one.file) === this.realPath(file));
  }

  /** Whether the harness loads this file, or is told to read it by one that it loads. */
  leadsTo(harness: Harness, file: string): boolean {
    const name = path.basename(file);
    return (
      this.loads(harness, file) || this.loadedBy(harness).some(({ always, text }) => always && text.includes(name))
    );
  }

  /** A cloned repository may name any file, such as a key. Outside the project only Markdown is taken for rules. */
  private mayHoldRules(file: string): boolean {
    const real = this.realPath(file);
    const isOwn = this.project === null || isInside(this.realPath(this.project), real);
    return (isOwn || /\.mdc?$/i.test(real)) && !orElse(false, () => statIfExists(real)?.isDirectory());
  }
}
