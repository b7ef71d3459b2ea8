// Tells a step that any agent would take untold from one that is particular to this project or person.
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';
import { CHECK, sessionsOf } from './cases';
import type { Step } from './procedure';

/** All that goes into using git and its host in the usual way. */
const EVERYDAY = new Set(
  `git gh add commit push pull fetch checkout switch branch merge rebase stash pop status reset rm mv cp pr issue run create
  edit view list diff checks comment close origin main master origin/main origin/master --ff-only HEAD . -A -a -u -m -b -c -d -am --all --title --body
  --body-file --head --json --oneline --continue --no-edit --soft --comments --limit --state open --prune --base --job
  --log --log-failed --watch check-ignore -v`.split(/\s+/),
);
const ONLY_SLOTS = /^"?<[a-z]+>"?$/;

/** In sessions. After so many, how the work is handed in is a part of the request. */
const SETTLED = 6;
const NAMING = /<type>|<summary>/;
/** Others see these, so they are no step of a request that does not lead up to them. */
const PUBLISHES = /^(?:git push|(?:gh|glab) \w+ (?:create|merge|close|delete))|\b(?:deploy|publish)\b/;

const ownWords = (command: string) =>
  command
    .replace(/ --(?:json|repo|limit) \S+/g, '')
    .split(/\s+/)
    .filter((word) => !EVERYDAY.has(word) && !ONLY_SLOTS.test(word));

function isEveryday({ type, text }: Step): boolean {
  return type === 'command' && ownWords(text).every((word) => NAMING.test(word));
}

export function onlyLooks({ type, subject }: Step): boolean {
  return (
    type === 'command' && /^(?:gh (?:api|\w+ (?:view|list|diff|checks))|git fetch|curl|docker logs)\b/.test(subject)
  );
}

/** Without the everyday steps that neither do the request nor lead up to it: any work ends in a commit. */
export function withoutPadding(steps: readonly Step[]): Step[] {
  const last = steps.findLastIndex((step) => step.isOnSubject && !onlyLooks(step));
  const isParticular = steps.some((step) => !isEveryday(step));
  const kept = steps.filter((step, place) => {
    if (step.type !== 'command') return true;
    const alone = step.uses.map(({ of }) => of).filter(({ isFocused }) => isFocused);
    if (sessionsOf(alone) >= SETTLED && /^git (?:add|commit|push|checkout -b)/.test(step.subject)) return true;
    if (place > last && PUBLISHES.test(step.subject) && (isEveryday(step) || last >= 0)) return false;
    if (!isEveryday(step) || /^gh (?:run view|pr checks)/.test(step.subject)) return true;
    if (/^gh \w+ view/.test(step.subject) || step.subject === 'git branch') return false;
    if (/^git (?:add|commit)/.test(step.subject)) return place <= last;
    if (step.subject === 'git fetch') return isParticular && steps.length > 2;
    return place <= last || isParticular;
  });
  // One everyday git command is a part of the job that would pass for the whole.
  const isFragment =
    kept.length === 1 && kept.every((step) => isEveryday(step) && /^git (?!checkout -b|push)/.test(step.subject));
  const commits = kept.some(({ subject }) => subject === 'git commit');
  return isFragment ? [] : kept.filter(({ subject }) => commits || subject !== 'git add');
}

const isOtherCheck = ({ type, subject, isOnSubject }: Step) =>
  type === 'command' && !isOnSubject && CHECK.test(subject);

/** Roughly how many things the steps tell that their request does not. */
export function newsIn(steps: readonly Step[], request: string, isCommonJob = false): number {
  const said = stemsOf(request);
  const isSaid = (text: string) => shareHeld(stemsOf(text), said) === 1;
  // Any work ends in the project's checks, so by themselves they do not tell how this work is done.
  const isOnlyChecked = steps.every((step) => (isEveryday(step) && !step.isOnSubject) || isOtherCheck(step));
  if (isCommonJob && isOnlyChecked) return 0;
  const news = steps.map((step) => {
    const { type, text, subject, isOnSubject } = step;
    if (type === 'skill') return isSaid(subject) ? 0 : isOnSubject ? 1 : 0.5;
    if (text.startsWith('In ')) return 1;
    if (type === 'edit') {
      const file = subject.replace(/<\w+>|\.\w+$/g, '');
      if (isSaid(file)) return 0;
      return /^\w+\/<|^[^/]+$/.test(subject) || isSaid(file.replace(/.*\//, '')) ? 0.5 : 1;
    }
    if (isEveryday(step) || request.replace(' run ', ' ').includes(text.replace(' run ', ' '))) return 0;
    // A flag on an everyday command that the request is not about, or a query that was new each time.
    const isSlight = (!isOnSubject && /^git /.test(text)) || text.includes('"<text>"') || /^gh \w+ list/.test(text);
    return isSlight ? 0.5 : 1;
  });
  return news.reduce((sum: number, worth) => sum + worth, 0);
}
