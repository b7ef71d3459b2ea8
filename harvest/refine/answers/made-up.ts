// The demo's answers. They are written by hand for its made-up history, and go through the same checks as a model's.
import type { FindPacket, Packet, WritePacket } from '../packets/packet';

const WHY = 'This answer is made up for the demo.';

/** Said in other words each time, which is what the harvest cannot group. */
const HIDDEN_HABIT = {
  kind: 'loop',
  title: 'Say what is left to do when you stop',
  gist: 'List the remaining work',
  said: /still missing|finished, or|left out/i,
};

const NEEDS_NO_SKILL = /address the (?:review )?comments/i;

const DRAFTS = [
  {
    said: HIDDEN_HABIT.said,
    title: HIDDEN_HABIT.title,
    change: {
      type: 'rule',
      text: 'End each piece of work by listing what is still missing or was left out, or say that nothing is.',
    },
  },
  {
    said: /smoke tests/i,
    title: 'Deploy to staging and smoke-test it',
    change: {
      type: 'skill',
      name: 'deploy-staging',
      steps: [
        { run: 'make deploy ENV=staging' },
        'Wait for the deploy to finish. The smoke tests run against what is live.',
        { run: 'make smoke ENV=staging' },
        'If one fails, report its output, and deploy nothing more.',
      ],
    },
  },
  {
    said: /as a draft|draft (?:PR|pull)/i,
    title: 'Push and open a draft pull request',
    change: {
      type: 'skill',
      name: 'open-draft-pr',
      steps: [
        { run: 'git push -u origin HEAD' },
        { run: 'gh pr create --fill --draft' },
        'Give the link, and leave it a draft.',
      ],
    },
  },
];

function findAnswer({ prompts }: FindPacket) {
  const { said, ...pattern } = HIDDEN_HABIT;
  const cited = Object.entries(prompts).flatMap(([id, { text }]) => (said.test(text) ? { id, quote: text } : []));
  return { patterns: [{ ...pattern, prompts: cited }] };
}

function writeAnswer({ tasks }: WritePacket) {
  const drafts = Object.entries(tasks).map(([id, task]) => {
    const draft = DRAFTS.find(({ said }) => said.test(task.said[0] ?? ''));
    if (NEEDS_NO_SKILL.test(task.said[0] ?? ''))
      return { id, nothing: `The agent does this well from one line. ${WHY}` };
    return draft ? { id, title: draft.title, why: WHY, change: draft.change } : { id, keep: true };
  });
  return { drafts };
}

export function madeUpReply(packet: Packet): string {
  return JSON.stringify(packet.step === 'find' ? findAnswer(packet) : writeAnswer(packet));
}
