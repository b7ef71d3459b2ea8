// Each newest sample has the changelog request in three sessions, and another request in a session forked twice.
import { expect, test } from 'vitest';
import { copySample, type SampleStore, sampleStores } from '../support/sample-stores';
import { Sandbox } from '../support/sandbox';

interface Proposal {
  kind: string;
  sessions: number;
  evidence: { session: string; harness: string; quote: string }[];
}

const REQUEST = /changelog/i;
const samples = sampleStores.filter(({ sessions }) => sessions.some(({ prompts }) => REQUEST.test(prompts.join())));

function routinesFrom(stores: SampleStore[]): Proposal[] {
  const sandbox = new Sandbox();
  sandbox.setNow('2026-12-26T00:00:00Z');
  for (const store of stores) copySample(store, sandbox.userHome);
  sandbox.json(['harvest']);
  return sandbox.json<Proposal[]>(['proposals', '--all']).filter(({ kind }) => kind === 'routine');
}

const quoting = (pattern: RegExp, proposals: Proposal[]) =>
  proposals.filter(({ evidence }) => evidence.some(({ quote }) => pattern.test(quote)));

test.each(samples)('in $harness the repeated request is one proposal, and the forked one is none', (sample) => {
  const proposals = routinesFrom([sample]);
  expect(proposals).toMatchObject([{ sessions: 3 }]);
  const quotes = proposals.flatMap(({ evidence }) => evidence.map(({ quote }) => quote));
  expect(quotes).toEqual(Array(3).fill(expect.stringMatching(/changelog|version/i)));
});

test('three stores in one home give one proposal, with nine sightings across three harnesses', () => {
  const proposals = routinesFrom(samples.slice(0, 3));
  const repeated = quoting(REQUEST, proposals);
  expect(repeated).toMatchObject([{ sessions: 9 }]);
  const evidence = repeated.flatMap((proposal) => proposal.evidence);
  expect(new Set(evidence.map(({ session }) => session)).size).toBe(9);
  expect(new Set(evidence.map(({ harness }) => harness)).size).toBe(3);
  expect(quoting(/into German|discount rules/, proposals)).toEqual([]);
});
