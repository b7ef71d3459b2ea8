import { CAPABILITIES, type Support } from '@/lib/harness/connector';
import { type Harness, hasHooks } from '@/lib/harness/harness';

export interface CapabilityTable {
  /** "", then the harnesses' names. */
  header: string[];
  /** A cell is "yes", or "partly" or "no" with the number of its note. */
  rows: string[][];
  notes: string[];
}

/** What each adapter with hooks says it supports. `doctor` and the docs both print this. */
export async function capabilityTable(all: readonly Harness[]): Promise<CapabilityTable> {
  const harnesses = all.filter(hasHooks);
  const connectors = await Promise.all(harnesses.map((harness) => harness.connector()));
  const notes: string[] = [];
  const cell = (support: Support) => {
    if (support === true) return 'yes';
    const [word, note] = 'partly' in support ? ['partly', support.partly] : ['no', support.never];
    if (!notes.includes(note)) notes.push(note);
    return `${word} (${notes.indexOf(note) + 1})`;
  };
  const rows = CAPABILITIES.map(([key, label]) => [
    label,
    ...connectors.map(({ capabilities }) => cell(capabilities[key])),
  ]);
  return {
    header: ['', ...harnesses.map(({ name }) => name)],
    rows: [...rows, ['Version tried', ...connectors.map(({ versionTried }) => versionTried)]],
    notes: notes.map((note, index) => `${index + 1}. ${note}`),
  };
}
