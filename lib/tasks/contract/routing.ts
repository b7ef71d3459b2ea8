import { compareText, groupBy } from '@/lib/base/collections';

const CHEAPER = { passes: 9, of: 10 };
const STRONGER = { failures: 2, of: 5 };

/** A task's first run of its checks. */
export interface FirstTry {
  at: number;
  type: string | null;
  /** `null` if the session's transcript has not been read. */
  model: string | null;
  passed: boolean;
}

export interface Route extends Pick<FirstTry, 'type' | 'model'> {
  passes: number;
  tasks: number;
  /** The last ten, oldest first. */
  recent: boolean[];
  advice: { try: 'cheaper' | 'stronger'; because: string } | null;
}

function adviceFor(results: readonly boolean[]): Route['advice'] {
  const latest = results.slice(-STRONGER.of);
  const failures = latest.filter((passed) => !passed).length;
  if (failures >= STRONGER.failures) {
    return { try: 'stronger', because: `${failures} failures in the last ${latest.length}` };
  }
  const passes = results.slice(-CHEAPER.of).filter(Boolean).length;
  const isSafe = results.length >= CHEAPER.of && passes >= CHEAPER.passes;
  return isSafe ? { try: 'cheaper', because: `${passes} of the last ${CHEAPER.of} passed` } : null;
}

/** First-try passes per task type and model. It advises, and nothing acts on the advice. */
export function routingTable(tries: readonly FirstTry[]): Route[] {
  const inOrder = tries.toSorted((a, b) => a.at - b.at);
  return [...groupBy(inOrder, ({ type, model }) => `${type ?? '~'}\0${model ?? '~'}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, group]) => {
      const { type = null, model = null } = group[0] ?? {};
      const results = group.map(({ passed }) => passed);
      return {
        type,
        model,
        passes: results.filter(Boolean).length,
        tasks: results.length,
        recent: results.slice(-CHEAPER.of),
        // Tasks of unknown models may be several models' work.
        advice: model === null ? null : adviceFor(results),
      };
    });
}
