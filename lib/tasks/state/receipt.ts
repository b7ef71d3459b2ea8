import { stableId } from '@/lib/base/files/ids';
import type { Contract } from '../contract/contract';
import type { CheckResult, Receipt } from '../contract/facts';

/** The fingerprint of a contract. It comes from what the section says, so its layout and line ends do not count. */
export function contractId({ goal, checks, criteria, constraints, scope, outOfScope }: Contract): string {
  return stableId(JSON.stringify([goal, checks, criteria, constraints, scope, outOfScope]));
}

export function checkKey(command: string): string {
  return stableId('check', command);
}

export function hasPassed({ exitCode, timedOut }: CheckResult): boolean {
  return exitCode === 0 && !timedOut;
}

export function failuresIn({ results }: Pick<Receipt, 'results'>): CheckResult[] {
  return results.filter((result) => !hasPassed(result));
}

/** A receipt with no checks neither passes nor fails. */
export function outcomeOf(receipt: Pick<Receipt, 'results'>): 'passed' | 'failed' | 'not verified' {
  if (receipt.results.length === 0) return 'not verified';
  return failuresIn(receipt).length === 0 ? 'passed' : 'failed';
}

export function describeResult({ exitCode, timedOut }: CheckResult): string {
  if (timedOut) return 'timed out';
  return exitCode === null ? 'was killed' : `exited with ${exitCode}`;
}

const VARYING =
  /\b(pid|node|port|seed)[ :=]+\d+|\/(tmp|T)\/\S+|\d{4}-\d\d-\d\d[T ][\d:.]+Z?|\b\d\d?:\d\d:\d\d(\.\d+)?|\b\d+(\.\d+)? ?(ms|s|sec|seconds)\b|\d+\.\d+|\d{4,}|\b(0x)?[\da-f]{7,}\b/gi;

/** The same for two runs that failed in the same way, whatever their times, durations and process ids. */
export function failureSignature(receipt: Receipt): string {
  return stableId(
    ...failuresIn(receipt).flatMap((result) => [result.key, describeResult(result), result.tail.replace(VARYING, '#')]),
  );
}

/** Why a receipt no longer speaks for the work. None means that it is current. `tree` is `null` if unreadable. */
export function staleReasons(receipt: Receipt, contract: Contract, tree: string | null): string[] {
  const reasons: string[] = [];
  if (tree === null) reasons.push('the working tree could not be read');
  else if (tree !== receipt.tree) reasons.push('the working tree changed after it');
  if (contractId(contract) !== receipt.contractId) reasons.push('the contract changed after it');
  return reasons;
}
