import { expect, test } from 'vitest';
import { filesHolding } from '@/e2e/support/history';
import { Timeline } from '@/e2e/support/timeline';

const harness = 'claude-code';

test('a small edit that is made every time is a step, whichever file it is in', async () => {
  const timeline = new Timeline();
  for (const post of ['spring', 'tools', 'hiring']) {
    const path = `${timeline.project}/content/posts/${post}.md`;
    const flip = { type: 'edit', path, change: '-draft: true\n+draft: false' } as const;
    const build = { type: 'command', command: './scripts/site.sh', failed: false } as const;
    await timeline.session(['publish the blog post', flip, build], { harness });
  }
  const [proposal] = await timeline.harvest();
  expect(proposal).toMatchObject({ thin: false, by: 'harvest', cost: { turns: 3, failures: 0 } });
  expect(proposal.draft).toMatch(
    /In `content\/posts\/<name>\.md`, change `draft: true` to `draft: false`\n.*site\.sh/s,
  );
});

test('its lines are redacted, and none is kept of a file of secrets', async () => {
  const timeline = new Timeline();
  const edit = (file: string, line: string) =>
    ({ type: 'edit', path: `${timeline.project}/${file}`, change: `+${line}` }) as const;
  const edits = [edit('site.yml', 'contact: dana@shop.example.org'), edit('.env.local', 'DOOR=quillfeather')];
  await timeline.session(['set it up', ...edits], { harness });
  await timeline.harvest();
  const holding = (text: string) => filesHolding(timeline.pantry.home, text).length;
  expect([holding('contact: ') > 0, holding('dana@shop'), holding('quillfeather')]).toEqual([true, 0, 0]);
});
