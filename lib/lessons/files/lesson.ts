import { checksum } from '@/lib/base/files/names';

export const LESSON_TYPES = ['fact', 'gotcha', 'decision', 'lesson', 'question'] as const;
export type LessonType = (typeof LESSON_TYPES)[number];
export type LessonStatus = 'confirmed' | 'guess';

/** What a trigger watches, and its list in a lesson's front matter. The most telling comes first. */
export const TRIGGER_LISTS = { error: 'errors', command: 'commands', file: 'files', topic: 'topics' } as const;
export type TriggerOn = keyof typeof TRIGGER_LISTS;
export const TRIGGER_ONS: readonly TriggerOn[] = ['error', 'command', 'file', 'topic'];
export type TriggerLists = Record<(typeof TRIGGER_LISTS)[TriggerOn], string[]>;

export interface Trigger {
  on: TriggerOn;
  /** Literal text or a glob. Never a regular expression. */
  match: string;
  /** Set when it comes from a hand-written trigger file. `inject` is handed over in place of the lesson's text. */
  entry?: { inject: string | null };
}

export interface Counters {
  fired: number;
  helped: number;
}

export interface Lesson {
  id: string;
  type: LessonType;
  status: LessonStatus;
  /** `project`, `user` or `lib:<name>@<major>`. */
  scope: string;
  text: string;
  triggers: Trigger[];
  triggerHistory: { at: string; change: 'added' | 'dropped'; error: string }[];
  evidence: string[];
  /** Epoch milliseconds. */
  created: number | null;
  /** As the front matter has them. */
  counters: Counters;
  /** The part of `counters` that a clean-up copied from the log. The rest was counted by hand. */
  logged: Counters;
  /** The lint rule or test that now holds this lesson. */
  check: string | null;
  /** The proposal or session that it came from. */
  proposal: string | null;
  session: string | null;
  /** The duplicates that were merged into it. Their firings count as its own. */
  merged: string[];
  /** Where it is kept. An `inline` lesson is only an entry of a hand-written trigger file. */
  origin: 'project' | 'user' | 'library' | 'inline';
  /** Absolute. */
  file: string;
  /** Its place in the file: a library's file holds several lessons. */
  entry: number;
  /** About a major version that this project does not use. It never fires here. */
  expired: boolean;
  /** Its status in the file silences it. `status` is then what it was before. */
  isRetired?: boolean;
  /** Why some of what was meant as a trigger is none. */
  warning?: string;
  /** The other checkout that it was written in, and alone fires in. */
  worktree?: string;
}

export function toTriggers(lists: Partial<TriggerLists>): Trigger[] {
  return TRIGGER_ONS.flatMap((on) => [...new Set(lists[TRIGGER_LISTS[on]])].map((match) => ({ on, match })));
}

export function toLists(triggers: readonly Trigger[]): TriggerLists {
  const matches = (on: TriggerOn) => [...new Set(triggers.filter((one) => one.on === on).map(({ match }) => match))];
  return { errors: matches('error'), files: matches('file'), commands: matches('command'), topics: matches('topic') };
}

/** Names a trigger in the log without its text, which may come from outside the repository that holds the log. */
export function triggerKey({ on, match }: Trigger): string {
  return checksum(`${on} ${match}`);
}

const TITLE_LENGTH = 160;

/** The lesson's heading, first item or first paragraph, on one line. */
export function openingOf({ text }: Pick<Lesson, 'text'>): string {
  const [opening = ''] = text.trim().split(/(?<=^#.*)\n|\n\s*(?:\n|[-*] |\d+\. |#|```)/);
  return opening.replace(/^(#+|[-*])\s+/, '').replace(/\s*\n\s*/g, ' ');
}

export function titleOf(lesson: Pick<Lesson, 'text'>): string {
  const opening = openingOf(lesson);
  return opening.length <= TITLE_LENGTH ? opening : `${opening.slice(0, TITLE_LENGTH - 1).trimEnd()}…`;
}
