import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { openPantry } from '@/harvest/run/open-pantry';
import { writeFile } from '@/lib/base/files/write';
import { DAY, iso } from '@/lib/base/time';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { ScriptedSession } from '@/lib/harness/store';

export type ProjectName = 'shop' | 'billing-api' | 'handbook';

/** The made-up machine that the demo plays on. */
export class DemoStage {
  constructor(
    readonly userHome: string,
    readonly env: Record<string, string>,
    /** Epoch milliseconds. */
    readonly now: number,
  ) {}

  daysAgo(days: number): number {
    return this.now - Math.round(days * DAY);
  }

  /** The context with its clock set to `time`. */
  pantryAt(time: number): Pantry {
    return openPantry({ ...this.env, PANTRY_SIGNALS_NOW: iso(time) });
  }

  /** A real git repository on `main`. */
  project(name: ProjectName): string {
    return path.join(this.userHome, 'code', name);
  }

  git(cwd: string, ...args: string[]): string {
    return execFileSync('git', args, {
      cwd,
      env: this.env as NodeJS.ProcessEnv,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  commit(checkout: string, message: string, files: Record<string, string> = {}): void {
    for (const [file, content] of Object.entries(files))
      writeFile(path.join(checkout, file), content, { fsync: false });
    this.git(checkout, 'add', '--all');
    this.git(checkout, 'commit', '--quiet', '--allow-empty', '--message', message);
  }

  /** Writes a transcript in the format of the nth registered harness, and returns that harness's id. */
  async writeSession(nth: number, session: ScriptedSession): Promise<string> {
    const pantry = this.pantryAt(this.now);
    const harness = pantry.harnesses[nth % pantry.harnesses.length];
    const store = await harness?.store();
    const root = store?.roots(pantry)[0];
    if (!harness || !store || !root) throw new Error('The demo needs at least one registered harness.');
    await store.write(root, session);
    return harness.id;
  }
}

/** A feature's share of the demo. It runs after the three months have played, and before the last harvest. */
export type DemoScene = (stage: DemoStage) => void | Promise<void>;
