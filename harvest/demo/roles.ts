// The demo starts no role. These are answers as a model might give them, put through the real checks.
import path from 'node:path';
import { answerReader } from '@/lib/runs/roles/answer';
import { newTurn, settleTurn } from '@/lib/runs/roles/engine';
import { switchRole } from '@/lib/runs/roles/log';
import { requireRole } from '@/lib/runs/roles/role';
import { judgeSuggestion, readMoves, type Verdict } from '@/lib/runs/roles/suggestions';
import { readItems } from '@/lib/runs/state/backlog-file';
import { loadRuns } from '@/lib/runs/state/store';
import type { DemoScene } from './stage';

const FINDING = {
  move: 'finding',
  file: 'src/links.js',
  line: 2,
  quote: "url.searchParams.set('utm_campaign', name);",
};
const IDEA = {
  move: 'idea',
  goal: 'The send test needs no mail server',
  text: 'Nodemailer has a transport that builds the message and sends nothing, so a test can read it.',
  source: 'https://github.com/nodemailer/nodemailer',
  licence: 'MIT-0',
};

/** In the project of `stageRuns`, which plays first. */
export const stageRoles: DemoScene = async (stage) => {
  const project = path.join(stage.userHome, 'code', 'newsletter');
  const today = stage.pantryAt(stage.now);
  const landing = loadRuns(today, project).find((run) => run.landing);
  const item = readItems(today, project).find(({ status }) => status === 'blocked')?.id;
  const commit = stage.git(project, 'rev-parse', 'main');
  const turns: [name: string, daysAgo: number, move: object, verdict?: Verdict][] = [
    ['convergence', 5, { move: 'ask', text: 'Should readers be able to pick a language?' }, 'accepted'],
    ['watcher', 3.9, { move: 'works', text: 'The tests pass, and one of them reads the tag from a built issue.' }],
    ['audit', 3.5, { ...FINDING, text: 'A mailto: link gets the tag too, which some mail apps show as text.' }],
    ['scout', 0.6, IDEA],
    ['owner', 0.3, { move: 'drop', item, text: 'Three attempts failed in the same way.' }, 'rejected'],
    [
      'owner',
      0.05,
      { move: 'escalate', item, text: 'Should the test start a mail server on port 1025, or do without?' },
    ],
  ];
  for (const [name, daysAgo, move, verdict] of turns) {
    const pantry = stage.pantryAt(stage.daysAgo(daysAgo));
    const role = requireRole(pantry, name);
    const [author, other = author] = pantry.harnesses;
    const offer = { harness: other?.id ?? '', name: other?.name ?? '', model: null, capsCost: false };
    const brief = { sections: {}, summary: '', landing: role.reads === 'landing' ? landing : undefined };
    const independent = role.reads === 'merged' ? other !== author : null;
    const plan = { role, project, commit, brief, offer, independent, isUnattended: true };
    if (daysAgo < 1) switchRole(pantry, project, name, true);
    const answer = answerReader(role)(JSON.stringify({ moves: [move] }));
    await settleTurn({ pantry, plan, probed: [], earlier: [] }, newTurn(pantry, role, plan), answer);
    const [made] = readMoves(pantry, project, name);
    if (made && verdict) await judgeSuggestion(pantry, made, verdict);
  }
};
