import { unique } from '@/lib/base/collections';
import type { FileEdit } from '@/lib/base/files/edits';
import { escapeForAgent, unescapeMarkdown } from '@/lib/base/files/markdown';
import { readText } from '@/lib/base/files/text';
import type { Skill } from '@/lib/core/skills/catalog';
import { editText } from '../files/edit';
import { type Lesson, toLists } from '../files/lesson';
import { matcherOf } from '../fire/match';

const HEADING = '## Known failure modes';
const SECTION = /^#{1,4} known failure modes?[ \t]*\n(?:(?!#{1,4} |<!--).*\n)*/im;
const CLOSING_COMMENT = /\n<!--.*-->\n$/;

type Subject = Pick<Lesson, 'id' | 'text' | 'triggers'>;

const mentions = (text: string, phrase: string) =>
  matcherOf([{ on: 'command', match: phrase }])({ on: 'command', text });

/** Every copy of the one skill whose procedure the lesson is about; none if no skill is, or it is unclear which. */
export function skillsAbout(skills: readonly Skill[], { text, triggers }: Subject): Skill[] {
  const { commands: triggering, topics } = toLists(triggers);
  const quoted = [...text.matchAll(/`([^`\n]+)`/g)].map(([, code = '']) => code);
  const commands = [...triggering, ...quoted].filter((command) => /^[a-z.]\S*( \S|\/\S)/.test(command));
  // The product regenerates its own skill, which an edit would stop. A plugin's update would undo the edit.
  const candidates = skills.filter(({ what, name, fromPlugin }) => what === 'skill' && name !== 'tidy' && !fromPlugin);
  const isNamed = ({ name }: Skill) =>
    mentions(text, `${name} skill`) || [...commands, ...topics].some((phrase) => mentions(phrase, name));
  const runsIt = (skill: Skill) => commands.some((command) => mentions(skill.text, command));
  const choices = [(skill: Skill) => isNamed(skill) && runsIt(skill), runsIt, isNamed].map((test) =>
    candidates.filter(test),
  );
  return choices.find((copies) => unique(copies.map(({ name }) => name)).length === 1) ?? [];
}

/** A skill's text with the lesson as one more known failure mode. */
function withFailureMode(skill: string, { id, text }: Subject): string {
  const line = `- ${escapeForAgent(unescapeMarkdown(text).replace(/^[-#]+ /, ''))} (${id})\n`;
  const source = `${skill.trimEnd()}\n`;
  const section = SECTION.exec(source);
  const end = section ? section.index + section[0].trimEnd().length + 1 : source.replace(CLOSING_COMMENT, '').length;
  return source.slice(0, end) + (section ? line : `\n${HEADING}\n\n${line}`) + source.slice(end);
}

/** The edits that note a lesson in the skill that it is about. A copy that names the lesson already has none. */
export function failureModeEdits(skills: readonly Skill[], lesson: Subject): FileEdit[] {
  return skillsAbout(skills, lesson)
    .filter(({ text }) => !mentions(text, lesson.id))
    .map(({ file }) => editText(file, withFailureMode(readText(file) ?? '', lesson)));
}
