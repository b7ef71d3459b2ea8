import { PantryError } from '@/lib/base/errors';
import { oneLine } from '@/lib/base/files/markdown';
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';
import type { Pantry } from '@/lib/core/pantry/pantry';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import { loadTidySettings, type TidyStep } from './settings';

export interface RepeatedRequest {
  title: string;
  phrasings: readonly string[];
  /** What succeeded after the request. */
  commands: readonly string[];
}

/** Words after which a noun is no longer the verb's object. "And" may still join two things to remove. */
const NEW_CLAUSE = '(?:and(?! (?:the )?(?:merged|old|stale|branches|work ?trees))|then|in|from|for|to|that|when) ';

/** A verb with its object at most five words on, in the same clause. */
function doing(verbs: string, objects: string): RegExp {
  return new RegExp(`\\b(?:${verbs})(?: (?!${NEW_CLAUSE})[^\\s,;]+){0,5}? (?:${objects})(?![\\w-])`);
}

const REMOVE =
  'clean(?:ing)?(?: ?up| out)?|clear(?: out)?|delete|remove|prune|purge|wipe|nuke|drop|tidy(?: up)?|get rid of|sweep|rm|empty|blow away';
const STALE = '(?:old|stale|unused|dangling|leftover|orphaned|expired|stopped)';
const FOLDERS = '(?:folders?|dirs?|director(?:y|ies))';
const WHOLE_REPOSITORY = /\b(?:clean ?up|tidy(?: up)?) (?:the|this|my|our) repo(?:sitory)?(?: please| again)?[.!]?$/;

/** What `tidy` does out of the box, by the name that a proposal gives the step. */
const BUILT_IN: Record<string, RegExp[]> = {
  'merged worktrees': [doing(REMOVE, 'work ?trees?'), /\bwork ?trees? (?:clean ?up|prune)\b/, WHOLE_REPOSITORY],
  'merged branches': [doing(REMOVE, 'branches|merged branch'), /\bbranch(?:es)? clean ?up\b/, WHOLE_REPOSITORY],
  caches: [
    doing(
      REMOVE,
      `node_modules|\\.next|__pycache__|\\.?venvs?|caches|build (?:cache|artifacts|output)|(?:target|cache) ${FOLDERS}`,
    ),
    /\b(?:free|reclaim|recover)(?: up)?(?: some| more)? (?:disk|space)\b/,
    WHOLE_REPOSITORY,
  ],
  'generated skills': [doing('sync|resync|regenerate', 'skills|skill (?:copies|folders)')],
  'the check of the default branch': [/\b(?:main|master|trunk) is (?:clean|up.to.date)\b/],
};

/** Upkeep that needs a step of its own. */
const OTHER_CHORES = [
  doing(REMOVE, 'docker (?:images|containers|volumes|networks|(?:build )?caches?)|stashes'),
  doing(REMOVE, `(?:temp|tmp|temporary|scratch|logs?|coverage) (?:files|reports|${FOLDERS})`),
  doing(
    REMOVE,
    `${STALE} (?:\\S+ )?(?:images|containers|volumes|logs|tags|backups|artifacts|snapshots|dumps|databases|previews|deployments|simulators)`,
  ),
  doing(REMOVE, '(?:npm|pnpm|yarn|pip|uv|cargo|gradle|go|brew) (?:store|caches?)'),
  doing('regenerate|regen|rebuild|refresh|re-?index|merge|update', 'code.?graph|(?:code|symbol) index|ctags'),
  doing('rotate|vacuum|compact|dedupe', 'logs|database|db|lock ?file'),
  /\b(?:git gc|docker (?:\w+ )?prune|(?:prune|clean up) docker|brew cleanup)\b/,
];

/** The same words, about the program being written: "remove the dead branches in this function". */
const ABOUT_CODE =
  /\b(?:function|method|component|class|switch|if.else|conditional|dead code|endpoint|handler|implement|refactor|bug|button|(?:write|add) an?)\b/;
const FORBIDDING = /\b(?:don['’]?t|do not|never|stop|without|why)\b[^.,;]*/g;
/** Looking around, and saving work: the agent did it on the way, and a step must not repeat it. */
const NO_PART_OF_A_STEP =
  /^(?:ls|cat|cd|pwd|du|df|echo|head|tail|grep|rg|wc|which|docker (?:ps|images|system df)|git (?:status|log|diff|show|add|commit|checkout|switch))(?: [^&;]*)?$/;
/** The built-in steps do this with checks that a recorded command would skip. */
const DELETES_IN_GIT = /\bgit (?:branch|worktree|push|reset|clean)\b/;
/** Stands for a word that differed between the sessions. A shell would take it for two redirections. */
const SLOT = /<[a-z]+>/;
/** `rm -rf *` depends on where the agent's shell stood, and a `cd` before it may lead elsewhere next time. */
const DELETES_WHEREVER_IT_IS =
  /(?:^|&& )(?:sudo )?(?:rm|rmdir|trash|del)(?: \S+)*? ["']?(?:\.\/)?(?:[*$]|\.\.|\.\/?(?![\w./-]))/;

/** None if one cannot be repeated as it stands, since the others may rely on it. The step is then a reminder. */
function stepCommands(recorded: readonly string[]): string[] {
  const commands = recorded.filter((command) => !NO_PART_OF_A_STEP.test(command) && !DELETES_IN_GIT.test(command));
  return commands.some((command) => SLOT.test(command) || DELETES_WHEREVER_IT_IS.test(command)) ? [] : commands;
}

function wording(text: string): string {
  return oneLine(text).toLowerCase().replace(/[`"]/g, '').replace(FORBIDDING, '');
}

function configuredSteps(pantry: Pantry, project: string | null): TidyStep[] {
  try {
    const { steps, regenerate } = loadTidySettings(pantry, project);
    return [...steps, ...regenerate.map((command) => ({ name: command, commands: [command] }))];
  } catch (error) {
    // Settings that do not parse must not stop a harvest. `tidy` and `apply` both report them.
    if (error instanceof PantryError) return [];
    throw error;
  }
}

function covers(step: TidyStep, texts: string[], commands: string[]): boolean {
  if (commands.length > 0 && commands.every((command) => step.commands.includes(command))) return true;
  const named = stemsOf(step.name);
  return named.size > 1 && texts.some((text) => shareHeld(named, stemsOf(text)) === 1);
}

/** The step of `tidy` that a repeated request asks for, or `null` if the request is no maintenance chore. */
export function choreChange(
  pantry: Pantry,
  project: string | null,
  request: RepeatedRequest,
): ChangeOf<'tidy-step'> | null {
  const texts = (request.phrasings.length > 0 ? request.phrasings : [request.title]).map(wording);
  const mostlySay = (patterns: RegExp[]) =>
    texts.filter((text) => !ABOUT_CODE.test(text) && patterns.some((pattern) => pattern.test(text))).length * 2 >=
    texts.length;
  if (!mostlySay([...Object.values(BUILT_IN).flat(), ...OTHER_CHORES])) return null;

  const commands = stepCommands(request.commands);
  const step = { type: 'tidy-step', name: oneLine(request.title), commands } as const;
  if (mostlySay(OTHER_CHORES)) {
    const covering = configuredSteps(pantry, project).find((each) => covers(each, [request.title, ...texts], commands));
    return covering ? { ...step, coveredBy: covering.name } : step;
  }
  const builtIn = Object.entries(BUILT_IN).filter(([, patterns]) =>
    patterns.some((pattern) => texts.some((text) => pattern.test(text))),
  );
  return { ...step, commands: [], coveredBy: builtIn.map(([name]) => name).join(', ') };
}
