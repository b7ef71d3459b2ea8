import type { Draft } from '@/harvest/drafting/pattern';
import { groupBy } from '@/lib/base/collections';
import { codeSpan } from '@/lib/base/files/markdown';
import { stepKey } from '@/lib/base/shell/steps';
import type { Detector } from '../detector';
import { titleFrom } from '../statements';
import { type Rerun, rerunsAnalysis } from './reruns-in';

function draftFor(reruns: readonly Rerun[]): Draft {
  const check = reruns.map((rerun) => rerun.check).sort((a, b) => a.length - b.length)[0] ?? '';
  const passed = reruns.filter((rerun) => rerun.passed).length;
  const why = `In each session this check failed and was run again with no edit between. It then passed in ${passed} of ${reruns.length}.`;
  if (passed * 2 > reruns.length) {
    const text = `${codeSpan(check)} fails and then passes with nothing changed. Find the flaky part and make it deterministic.`;
    return {
      title: titleFrom(`Make "${check}" pass the first time`, 'Fix a flaky check'),
      gist: 'Fix a flaky check',
      why,
      weight: 0.9,
      change: { type: 'hook', text },
    };
  }
  const text = `When ${codeSpan(check)} fails, read its output and change something before you run it again.`;
  return {
    title: titleFrom(`Don't rerun "${check}" unchanged`, 'Stop rerunning a failed check unchanged'),
    gist: 'Stop rerunning a failed check unchanged',
    why,
    weight: 0.7,
    thin: true,
    change: { type: 'rule', file: 'rules', text, citations: [] },
  };
}

/** A failed check that is run again with no edit between. */
export const detectReruns: Detector = async (history) => {
  const reruns = (await history.findings(rerunsAnalysis)).flatMap(({ found }) => found);
  return [...groupBy(reruns, ({ check }) => stepKey(check)).values()].map((same) => ({
    occurrences: same,
    draft(allowed) {
      const sources = new Set(allowed.map(({ source }) => source));
      return draftFor(same.filter(({ source }) => sources.has(source)));
    },
  }));
};
