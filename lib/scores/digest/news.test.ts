import { expect, test } from 'vitest';
import { Timeline } from '@/e2e/support/timeline';
import { DAY } from '@/lib/base/time';
import { logDueOutcomes } from '@/lib/signals/proposals/log-due';
import { markShown } from '@/lib/signals/proposals/triage';
import { digestMarkdown } from './markdown';
import { newsSince } from './news';

const newsOfToday = ({ pantry }: Timeline) => newsSince(pantry, logDueOutcomes(pantry), pantry.now() - DAY);

test('a proposal is news until a day after it was shown', async () => {
  const timeline = new Timeline();
  const proposal = await timeline.propose('Regenerate the GraphQL types');
  timeline.goTo(3);
  expect(digestMarkdown(newsOfToday(timeline), 'day')).toContain(
    '**Regenerate the GraphQL types**: typed in 3 sessions (new, shop, ',
  );
  markShown(timeline.pantry, [proposal]);
  timeline.goTo(5);
  expect(digestMarkdown(newsOfToday(timeline), 'day')).toBe('Nothing new today.');
});

test('kinds that unlock together are one finding, which is news once', async () => {
  const timeline = new Timeline();
  await timeline.propose('Regenerate the GraphQL types');
  timeline.goTo(15);
  expect(newsOfToday(timeline).findings).toMatchObject([{ title: 'content, craft, and voice are unlocked' }]);
  timeline.goTo(17);
  expect(newsOfToday(timeline)).toMatchObject({ findings: [], ongoing: [] });
});
