import { remembering } from '@/lib/base/remember';
import { runsIn } from '@/lib/base/shell/runs';

/** Checks, saving and variables go with all kinds of work. They are steps of a skill, but tell no two requests apart. */
const ROUTINE_WORK =
  /^git (?:add|commit|push)|^\w+=$|\b(?:test|tests|pytest|vitest|jest|lint|eslint|tsc|typecheck|check|build|fmt|format|install)\b/;
const LINES_REMEMBERED = 2000;

/** The keys of the commands in a shell line that are particular to a request. */
export const tellingKeys = remembering(
  (line): readonly string[] => runsIn([line]).flatMap(({ key }) => (ROUTINE_WORK.test(key) ? [] : key)),
  LINES_REMEMBERED,
);
