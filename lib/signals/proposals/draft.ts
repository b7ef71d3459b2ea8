import { codeBlock, codeSpan, escapeForAgent } from '@/lib/base/files/markdown';
import type { Change, ChangeOf } from './change';
import { editDraft, permissionDraft } from './edit-draft';

/** Inline code, or else a `<slot>` or an `@file`. */
const CODE_LIKE = /`[^`]+`|(<[a-z]+>|(?<!\S)@[\w./~-]*[\w/])/g;

/** The owner's sentence, with its slots and files as code: harmless there, and easier to read than escaped. */
const prose = (text: string) =>
  escapeForAgent(text.replace(CODE_LIKE, (whole, bare) => (bare ? codeSpan(bare) : whole)));
const bullets = (lines: readonly string[]) => lines.map((line) => `- ${prose(line)}`).join('\n');
const quoted = (text: string) => `"${escapeForAgent(text)}"`;

/** Some harnesses run !`…` even inside a fenced block. */
const commandBlock = (commands: readonly string[]) => codeBlock(commands, 'sh').replaceAll('!`', '! `');

function blocks(...parts: (string | false | undefined)[]): string {
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

const TYPES = ' The type is `feat`, `fix`, `docs` or the like.';

/** The steps in order, where commands that follow one another are one step. */
function stepsOf({ steps, commands, commandsAfter }: ChangeOf<'skill'>): (string | string[])[] {
  const placeOf = (at: number) => Math.min(commandsAfter?.[at] ?? Infinity, steps.length);
  const commandsAt = (place: number) => commands.filter((_, at) => placeOf(at) === place);
  return [commandsAt(0), ...steps.flatMap((step, at) => [step, commandsAt(at + 1)])].filter(({ length }) => length > 0);
}

function stepText(step: string | string[], place: number): string {
  const number = `${place + 1}. `;
  if (typeof step === 'string') return number + prose(step);
  // Indented, a here-document would not end.
  const indent = step.some((command) => command.includes('\n')) ? '' : ' '.repeat(number.length);
  return `${number}Run:\n${commandBlock(step).replace(/^/gm, indent)}`;
}

function skillBody(title: string, skill: ChangeOf<'skill'>): string {
  const steps = stepsOf(skill);
  const [only] = steps;
  const { pitfalls = [] } = skill;
  const slots = skill.arguments.map((name) => `<${name}>`).filter((slot) => steps.flat().join().includes(slot));
  return blocks(
    `# ${prose(title)}`,
    steps.length > 1
      ? steps.map(stepText).join('\n')
      : typeof only === 'string'
        ? stepText(only, 0)
        : only && commandBlock(only),
    slots.length > 0 &&
      `Fill in ${slots.map(codeSpan).join(', ')} from the request and the work at hand.${slots.includes('<type>') ? TYPES : ''}`,
    pitfalls.length > 0 && '## Pitfalls',
    bullets(pitfalls),
  );
}

/** As the first release worded a skill. Its plans hold no checksums, so only this shows that one is unedited. */
export function firstSkillBody(title: string, skill: ChangeOf<'skill'>): string {
  const steps = skill.steps.length > 0 ? skill.steps : [title];
  const hasCommands = skill.commands.length > 0;
  return blocks(
    `# ${prose(title)}`,
    skill.arguments.length > 0 &&
      `The request may name the ${escapeForAgent(skill.arguments.join(' or '))}. If not, work it out from the conversation, and ask only if a step needs it.`,
    '## Steps',
    steps.map((step, index) => `${index + 1}. ${prose(step)}`).join('\n'),
    hasCommands && '## Commands that worked before',
    hasCommands && 'Fit their arguments to this request.',
    hasCommands && commandBlock(skill.commands),
    '## Finish',
    'Check that each step took effect, then say briefly what changed. If a step fails, stop and report its output.',
  );
}

function ruleText({ file, text, counterexample, citations }: ChangeOf<'rule'>): string {
  const lines = [
    bullets([text]),
    counterexample && `  - Not: ${quoted(counterexample)}`,
    // Every session pays for each line of the rules file, so only the guides cite the owner.
    file !== 'rules' && citations.length > 0 && `  - In my words: ${citations.map(quoted).join('; ')}`,
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

function tidyStepText({ name, commands, coveredBy }: ChangeOf<'tidy-step'>): string {
  if (coveredBy) return blocks(`Use \`tidy\`. Its step ${quoted(coveredBy)} already does this.`);
  return blocks(`Add a step to \`tidy\`: ${escapeForAgent(name)}`, commands.length > 0 && commandBlock(commands));
}

function existingText({ what, name, path, phrasings }: ChangeOf<'use-existing'>): string {
  const fix =
    what === 'rule'
      ? 'Make it fire when it matters: reword it, give it a trigger as a lesson, or hold it with a check.'
      : 'Fix its trigger, so that its description matches how you ask.';
  return blocks(
    `You have this, and it is not being used: the ${what} ${quoted(name)} in ${codeSpan(path)}. ${fix}`,
    bullets(phrasings),
  );
}

function noteText({ topic, path, outline }: ChangeOf<'note'>): string {
  return blocks(path ? `## To update: ${escapeForAgent(topic)}` : `# ${escapeForAgent(topic)}`, bullets(outline));
}

/** A change as Markdown: what the owner reads, may edit, and `apply` writes. */
export function draftOf(title: string, change: Change): string {
  switch (change.type) {
    case 'skill':
      return skillBody(title, change);
    case 'rule':
      return ruleText(change);
    case 'tidy-step':
      return tidyStepText(change);
    case 'use-existing':
      return existingText(change);
    case 'note':
      return noteText(change);
    case 'edit':
      return editDraft(change);
    case 'permission':
      return permissionDraft(change);
    case 'lesson':
    case 'hook':
      return blocks(escapeForAgent(change.text));
  }
}

const RULE_NAMES = { rules: 'A standing rule', voice: 'A rule for your voice', figures: 'A rule for figures' };

/** What kind of change it is, in a few words. */
export function nameOf(change: Change): string {
  switch (change.type) {
    case 'skill':
      return 'A new skill';
    case 'rule':
      return RULE_NAMES[change.file];
    case 'tidy-step':
      return change.coveredBy ? 'Use tidy' : 'A new step of tidy';
    case 'use-existing':
      return `A fix to an unused ${change.what}`;
    case 'note':
      return change.path ? 'An update to a note' : 'A new note';
    case 'edit':
      return `An edit to ${change.path}`;
    case 'permission':
      return 'A permission rule';
    case 'lesson':
      return 'A triggered lesson';
    case 'hook':
      return 'A check or hook';
  }
}

/** How to tell that the change is made. */
export function finishLineOf(change: Change): string[] {
  switch (change.type) {
    case 'skill':
      return [
        `The skill ${codeSpan(change.name)} exists, with \`name\` and \`description\` in the front matter of its SKILL.md.`,
        'Its description covers each phrasing in the evidence.',
        'Each command and path in it exists. Try a command only if it changes nothing, or with its dry run.',
      ];
    case 'rule':
      return [
        'The rule stands once in its file, and contradicts no other.',
        'Following it would have prevented each correction in the evidence.',
      ];
    case 'tidy-step':
      return [
        '`pantry-signals tidy --dry-run` lists a step that does this chore.',
        'No second maintenance routine or skill was added.',
      ];
    case 'use-existing':
      return [
        `${codeSpan(change.path)} would now take effect on each request in the evidence.`,
        'No second copy of it was added.',
      ];
    case 'note':
      return [
        'The note covers each point of the outline.',
        'Every path and command in it exists in the project today.',
      ];
    case 'edit':
      return [`${codeSpan(change.path)} no longer says what the evidence disproves, here or in any other line.`];
    case 'permission':
      return ['The harness refuses these commands, and no command that ordinary work needs.'];
    case 'lesson':
      return [
        '`pantry-signals lessons` lists the lesson.',
        'Its trigger matches each case in the evidence, and not ordinary work.',
      ];
    case 'hook':
      return [
        'A check fails on the case in the evidence, and passes without it.',
        'Its message names the cause, the fix and its off switch.',
      ];
  }
}
