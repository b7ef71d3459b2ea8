// Takes words out of task plans that are already written, and keeps their receipts valid.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { unique } from '@/lib/base/collections';
import { mapTexts } from '@/lib/base/files/map-texts';
import { safeName } from '@/lib/base/files/names';
import { readExact } from '@/lib/base/files/text';
import { identityOf } from '@/lib/core/pantry/identity';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { maskNames } from '@/lib/core/privacy/names';
import { redactDenied, redactText } from '@/lib/core/privacy/redact';
import { redactSecrets } from '@/lib/core/privacy/secrets';
import type { Location } from '@/lib/core/projects/locate';
import { logBeside } from '@/lib/tasks/contract/facts';
import { planFolders, sessionInName } from '@/lib/tasks/contract/plan-file';
import { readContract } from '@/lib/tasks/contract/read-contract';
import { checkKey, contractId } from '@/lib/tasks/state/receipt';
import { editLines, type FileChange, filesIn, type Line, linesOf } from '../forget/edit-lines';

export interface Cleaner {
  prose(text: string): string;
  check(command: string): string;
  /** The sessions known to be the owner's. Without it, a plan whose log names no owner counts as theirs. */
  sessions?: ReadonlySet<string>;
  /** Which of the owner's plans to look at, if not all. */
  only?(plan: string): boolean;
}

/** What `task start` does to the text that it is given. A check loses only secrets and denied words, since it has to keep working. */
export function masking(pantry: Pantry): Cleaner {
  return {
    prose: (text) => maskNames(redactText(pantry, text)),
    check: (command) => redactDenied(pantry, redactSecrets(command)),
  };
}

const OWN_KEY = /^(?:v|session|agreement):/;
/** The fields of a fact that hold no one's words. */
const FIXED =
  /^(?:id|at|task|session|owner|event|tree|commit|dirty|keys?|contractId|from|until|through|class|delivery|agreement)$/;

function cleanPlan(text: string, { prose, check }: Cleaner): string {
  const commands = (readContract(text.replaceAll('\r\n', '\n'))?.checks ?? []).flatMap((command) =>
    command.split('\n'),
  );
  const isCheck = (line: string) => commands.some((command) => command.trim() !== '' && line.includes(command.trim()));
  return text.replace(/^.+$/gm, (line) => (OWN_KEY.test(line) ? line : (isCheck(line) ? check : prose)(line)));
}

/** A receipt names its contract and checks by hashes of their text. */
function idsIn(plan: string): string[] {
  const contract = readContract(plan.replaceAll('\r\n', '\n'));
  return contract ? [contractId(contract), ...contract.checks.map(checkKey)] : [];
}

/** What cleaning would change in the owner's plans and logs, in every checkout of a project. */
export function cleanedTaskFiles(pantry: Pantry, location: Location, cleaner: Cleaner): FileChange[] {
  const { ownIds } = identityOf(pantry);
  const names = cleaner.sessions && new Set([...cleaner.sessions].map(safeName));
  const plans = unique(planFolders(pantry, location)).flatMap((folder) =>
    filesIn(folder, (name) => name.endsWith('.md') && sessionInName(name) !== undefined),
  );
  const isOwn = (plan: string) => {
    const owners = linesOf(logBeside(plan)).flatMap(({ owner }) => (typeof owner === 'string' ? owner : []));
    if (owners.length > 0) return owners.some((owner) => ownIds.includes(owner));
    return !names || names.has(sessionInName(path.basename(plan)) ?? '');
  };
  const own = plans.filter((plan) => isOwn(plan) && (cleaner.only?.(plan) ?? true));

  const newIds = new Map<string, string | undefined>();
  const changed = own.flatMap((file) => {
    const before = readExact(file) ?? '';
    const content = cleanPlan(before, cleaner);
    if (content === before) return [];
    const ids = idsIn(content);
    for (const [place, id] of idsIn(before).entries()) newIds.set(id, ids[place]);
    return { path: file, content };
  });
  const cleanFact = (line: Line) => {
    const clean = mapTexts(line, (text, key) => {
      if (FIXED.test(key)) return newIds.get(text) ?? text;
      return key === 'checks' ? cleaner.check(text) : cleaner.prose(text);
    });
    return isDeepStrictEqual(clean, line) ? line : clean;
  };
  return [...own.flatMap((plan) => editLines(logBeside(plan), cleanFact)), ...changed];
}
