import { randomUUID } from 'node:crypto';
import { DAY } from '@/lib/base/time';
import type { Outcome } from '@/lib/signals/outcomes/outcome';
import type { Sandbox } from './sandbox';

export const NOW = Date.parse('2026-03-11T12:00:00Z');

export const CHANGELOG = 'Update the changelog and bump the version';
export const TRANSLATIONS = 'Regenerate the translation catalogues from the templates';
export const STAGING = 'Deploy the storefront to staging and smoke test checkout';
export const TOO_LONG = 'Too long, be more concise';

/** Unrelated first prompts, so that no two sessions look like copies of each other. */
const OPENINGS = [
  'Why does the basket total round down?',
  'Explain how sessions expire',
  'Where is the tax rate read from?',
  'Is the search index rebuilt nightly?',
  'What calls the invoice mailer?',
  'How large can an avatar be?',
  'Which queue handles refunds?',
  'Who owns the shipping module?',
];

/** A made-up owner, whose sessions land in the sandbox's stores. */
export class Owner {
  readonly shop: string;
  private sessions = 0;

  constructor(private readonly sandbox: Sandbox) {
    sandbox.setNow(NOW);
    this.shop = sandbox.makeRepository('shop');
  }

  /** Asks the same thing in so many sessions, each a day after the last. */
  async asks(request: string, times: number, { project = this.shop, harness = 0 } = {}): Promise<void> {
    for (let time = 0; time < times; time++) {
      const count = this.sessions++;
      const at = NOW - 20 * DAY + (count % 19) * DAY + count * 60_000;
      const said = [OPENINGS[count] ?? 'ok', request, 'thanks'];
      const steps = said.map(
        (text, turn) => ({ type: 'prompt', form: 'prompt', text, at: at + turn * 20_000 }) as const,
      );
      const harnessId = this.sandbox.pantry.harnesses[harness]?.id;
      await this.sandbox.writeSession({ id: randomUUID(), cwd: project, steps }, harnessId);
    }
  }

  /** Three habits, which the inbox ranks in this order. */
  async hasThreeHabits(): Promise<void> {
    await this.asks(CHANGELOG, 9);
    await this.asks(TRANSLATIONS, 5);
    await this.asks(STAGING, 3);
  }

  /** The outcome log without its `shown` lines. */
  outcomes(): Outcome[] {
    return this.sandbox.json<Outcome[]>(['outcomes']).filter(({ event }) => event !== 'shown');
  }

  events(): string[] {
    return this.outcomes().map(({ event }) => event);
  }
}
