import type { ServerResponse } from 'node:http';
import path from 'node:path';
import { messageOf } from '@/lib/base/errors';
import { stableId } from '@/lib/base/files/ids';
import { stampOf, statIfExists } from '@/lib/base/files/text';
import { OUTCOME_LOG } from '@/lib/signals/outcomes/log';
import type { LiveState } from '@/lib/views/live';
import type { Ending } from './harvest-child';

/** What the CLI or another tab changes without a harvest. */
const WATCHED_FILES = [OUTCOME_LOG, 'config.json', 'forgotten.jsonl'];
const POLL_MS = 1000;

/** Tells open pages, as server-sent events, how the harvest is going and when to redraw. */
export class LiveFeed {
  private readonly pages = new Set<ServerResponse>();
  private readonly poll = setInterval(() => this.publish(), POLL_MS).unref();
  private status: Omit<LiveState, 'revision'> = { harvest: null, failure: null };
  private harvestDigest = '';
  private published = '';

  constructor(private readonly home: string) {}

  get state(): LiveState {
    return { ...this.status, revision: stableId(this.harvestDigest, ...WATCHED_FILES.map((name) => this.stamp(name))) };
  }

  showProgress(harvest: LiveState['harvest']): void {
    this.status = { ...this.status, harvest };
    this.publish();
  }

  showEarlyProposals(): void {
    this.harvestDigest = 'early';
    this.publish();
  }

  finishHarvest(ending: Ending): void {
    this.status = { harvest: null, failure: 'failure' in ending ? ending.failure : null };
    this.harvestDigest = 'digest' in ending ? ending.digest : ending.failure;
    this.publish();
  }

  subscribe(page: ServerResponse): void {
    this.publish();
    page.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    page.write(`data: ${JSON.stringify(this.state)}\n\n`);
    this.pages.add(page);
    page.on('close', () => this.pages.delete(page));
  }

  close(): void {
    clearInterval(this.poll);
    for (const page of this.pages) page.end();
    this.pages.clear();
  }

  private stamp(name: string): string {
    try {
      const stats = statIfExists(path.join(this.home, name));
      return stats ? stampOf(stats) : '';
    } catch (error) {
      return messageOf(error); // Becoming unreadable is a change too, and the page will say why.
    }
  }

  private publish(): void {
    const data = JSON.stringify(this.state);
    if (data === this.published) return;
    this.published = data;
    for (const page of this.pages) page.write(`data: ${data}\n\n`);
  }
}
