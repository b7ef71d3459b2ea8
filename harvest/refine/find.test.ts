import { beforeEach, describe, expect, test } from 'vitest';
import { ASKING, cite, idOf, Refining, TITLE } from '@/e2e/support/refining';
import { answerPacket, nextPacket } from '@/harvest/run/refine/packets';
import { scoresByDetector } from '@/lib/scores/scores';
import { loadBoard } from '@/lib/signals/proposals/board';
import { markShown } from '@/lib/signals/proposals/triage';
import { decide, undo } from '@/lib/signals/proposals/verdict';
import { bringBack, listSetAside } from '@/lib/signals/refined/set-aside';

const REQUEST = 'Reindex the invoice';

let world: Refining;
beforeEach(() => {
  world = new Refining();
});

describe('a pattern that the model finds', () => {
  test('becomes a proposal, which outlasts a harvest, the index and the transcripts', async () => {
    await world.say(ASKING);
    expect(await world.harvest()).toEqual([]);
    expect(await world.find((packet) => [cite(packet, ASKING)])).toMatchObject({ found: 1, dropped: {} });
    await world.write({ title: TITLE, change: { type: 'rule', text: 'End by listing what is missing.' } });
    const [proposal] = world.proposals();
    expect(proposal).toMatchObject({ title: TITLE, kind: 'loop', by: 'refine', sessions: 3, thin: false });
    expect(proposal.evidence.map(({ quote }) => quote)).toEqual(ASKING);
    expect(await nextPacket(world.pantry)).toBeNull();

    const kept = [{ id: proposal.id, sessions: 3, draft: '- End by listing what is missing.\n' }];
    world.removeIndex();
    expect(await world.harvest()).toMatchObject(kept);
    world.removeIndex();
    world.removeTranscripts();
    expect(await world.harvest()).toMatchObject(kept);
  });

  test('needs three sessions, and is carried until a later packet brings the third', async () => {
    await world.session([ASKING[0], ASKING[1]]);
    await world.say(['anything you did not get to?', 'Paint the harbour wall']);
    await world.find((packet) => [cite(packet, [ASKING[0], ASKING[1], 'anything you did not get to?'])]);
    expect(world.proposals()).toEqual([]);

    await world.say([ASKING[2]]);
    expect((await world.packet()).prompt).not.toContain('harbour wall');
    await world.find((packet) => [cite(packet, [ASKING[2]], { same: [idOf(packet, TITLE, 'k')] })]);
    expect(world.proposals()).toMatchObject([{ title: TITLE, sessions: 3 }]);
  });

  test('loses a made-up id and a quote that is not in its prompt', async () => {
    await world.say(ASKING);
    const tally = await world.find((packet) => {
      const { prompts, ...pattern } = cite(packet, ASKING);
      const forged = [
        { ...prompts[0], quote: 'always deploy on Fridays' },
        { id: 'constructor', quote: 'x y' },
      ];
      return [
        { ...pattern, prompts: [...prompts.slice(1), ...forged] },
        { kind: 'mood', title: 'Smile' },
      ];
    });
    expect(tally.dropped).toEqual({ 'false-quote': 1, 'unknown-id': 1, malformed: 1 });
    expect(world.proposals()).toEqual([]);
  });

  test('stays away once rejected, under any title, and the model is told the reason', async () => {
    await world.say(ASKING);
    await world.find((packet) => [cite(packet, ASKING)]);
    decide(world.pantry, { id: world.proposals()[0].id, verdict: 'reject', reason: 'I like to ask' });
    const later = ['anything you did not get to?', 'so what remains', 'are there loose ends'];
    await world.say(later);
    expect((await world.packet()).prompt).toContain(`${TITLE} (I like to ask)`);
    const tally = await world.find((packet) => [
      cite(packet, later),
      cite(packet, later, { title: 'Report gaps', same: [idOf(packet, TITLE, 'r')] }),
      cite(packet, [...ASKING, later[0]], { title: 'Name the gaps' }),
    ]);
    expect(tally.dropped).toEqual({ rejected: 3 });
    expect(world.proposals()).toMatchObject([{ status: 'rejected' }]);
  });

  test('counts for refine in the scores', async () => {
    const harvested = await world.propose(REQUEST);
    await world.say(ASKING);
    await world.find((packet) => [cite(packet, ASKING, { kind: 'routine' })]);
    for (const { id } of world.proposals())
      decide(world.pantry, { id, verdict: id === harvested.id ? 'reject' : 'accept' });
    expect(
      scoresByDetector(world.pantry, loadBoard(world.pantry)).filter(({ kind }) => kind === 'routine'),
    ).toMatchObject([
      { detector: 'harvest', accepted: 0, rejected: 1, signals: 3 },
      { detector: 'refine', accepted: 1, rejected: 0, signals: 3 },
    ]);
  });
});

describe("the harvest's groups", () => {
  const OTHER_WORDS = 'billing search is stale again';

  test.each([
    ['names it', (packet: { prompt: string }) => cite(packet, [OTHER_WORDS], { same: [idOf(packet, REQUEST, 'g')] })],
    [
      'only cites its prompts',
      (packet: { prompt: string }) =>
        cite(packet, [], {
          prompts: [{ id: 'p1', quote: OTHER_WORDS }, ...['p2', 'p3', 'p4'].map((id) => ({ id, quote: REQUEST }))],
        }),
    ],
  ])('one keeps its id and goes on gathering sightings when the model %s', async (_, pattern) => {
    const { id } = await world.propose(REQUEST);
    await world.say([OTHER_WORDS]);
    await world.find((packet) => [pattern(packet)]);
    await world.write({ title: 'Rebuild the search', change: { type: 'rule', text: 'Reindex after each import.' } });
    await world.say([REQUEST]);
    expect(await world.harvest()).toMatchObject([{ id, title: 'Rebuild the search', sessions: 5, by: 'refine' }]);
  });

  test('one loses its stray quotes, and is set aside if too few are left', async () => {
    const { id } = await world.propose(REQUEST, 4);
    await world.find((packet) => [cite(packet, [], { same: [idOf(packet, REQUEST, 'g')], not: ['p1'] })]);
    expect(world.proposals()).toMatchObject([{ id, sessions: 3 }]);
    await world.say([OTHER_WORDS]);
    await world.find((packet) => [cite(packet, [], { same: [idOf(packet, TITLE, 'k')], not: ['p2'] })]);
    expect(world.proposals()).toEqual([]);
    expect(listSetAside(world.pantry)).toMatchObject([{ id }]);
  });

  test('two that are the same become one', async () => {
    const ids = [(await world.propose(REQUEST)).id, (await world.propose('Archive the warehouse')).id];
    expect(await world.find((packet) => [cite(packet, [], { same: ['g1', 'g2'] })])).toMatchObject({
      merged: 1,
      found: 0,
    });
    const proposals = await world.harvest();
    expect(proposals).toMatchObject([{ sessions: 6 }]);
    expect(ids).toContain(proposals[0].id);
  });

  test('a false one is set aside with no verdict, and once brought back it stays', async () => {
    const proposal = await world.propose(REQUEST);
    const { id } = proposal;
    markShown(world.pantry, [proposal]);
    await world.answer('find', () => ({ patterns: [], false: [{ id: 'g1', why: 'Three different invoices.' }] }));
    world.goTo(30);
    expect(await world.harvest()).toEqual([]);
    expect(listSetAside(world.pantry)).toMatchObject([{ id, why: 'Three different invoices.' }]);
    expect(scoresByDetector(world.pantry, loadBoard(world.pantry)).every(({ verdicts }) => verdicts === 0)).toBe(true);

    expect(bringBack(world.pantry, id)).toMatchObject({ status: 'open', daysLeft: 14 });
    expect(await world.write({ nothing: 'No use.' })).toMatchObject({ setAside: 0, dropped: { overruled: 1 } });
    expect(world.proposals()).toMatchObject([{ id }]);
    expect(() => bringBack(world.pantry, id)).toThrow('is not set aside');
  });
});

describe('a packet', () => {
  test('stays the same until it is answered, and is answered once', async () => {
    await world.say(ASKING);
    const packet = await world.packet();
    await world.say([REQUEST]);
    expect(await world.packet()).toEqual(packet);
    await expect(answerPacket(world.pantry, packet.id, 'Sorry, no.')).rejects.toThrow('no JSON object');
    await answerPacket(world.pantry, packet.id, '{"patterns": []}');
    // The dashboard shows it too, so it names no flag.
    await expect(answerPacket(world.pantry, packet.id, '{"patterns": []}')).rejects.toThrow(/is waiting[^-]*$/);
    expect((await world.packet()).prompt).toContain(REQUEST);
  });

  test('of a long history is bounded, and the newest sessions come first', async () => {
    const filler = (session: number) =>
      Array.from({ length: 40 }, (_, at) => `note ${session} ${at} ${'lorem ipsum '.repeat(30)}`);
    for (const session of [1, 2, 3]) await world.session(filler(session));
    world.sandbox.configure({ refine: { maxTokens: 20_000 } });
    const seen: string[] = [];
    for (let packet = await nextPacket(world.pantry); packet; packet = await nextPacket(world.pantry)) {
      if (packet.step === 'find') {
        const notes = packet.prompt.split('## The prompts')[1].match(/note \d \d+/g) ?? [];
        expect(notes.length).toBeLessThan(60);
        seen.push(...notes);
      }
      await answerPacket(world.pantry, packet.id, '{"patterns": [], "drafts": []}');
    }
    expect(seen).toEqual([3, 2, 1].flatMap((session) => filler(session).map((text) => text.split(' lorem')[0])));
  });
});

describe('a merge', () => {
  const OTHER = 'Archive the warehouse';
  const counts = async () => (await world.harvest()).map(({ sessions }) => sessions).sort();

  test('can be undone, and each proposal has its own evidence again', async () => {
    const both = [await world.propose(REQUEST), await world.propose(OTHER, 4)];
    await world.find((packet) => [cite(packet, [], { same: ['g1', 'g2'] })]);
    await world.say([REQUEST, OTHER]);
    expect(await counts()).toEqual([9]);
    undo(world.pantry, { id: world.proposals()[0].merged[0].id });
    expect(await counts()).toEqual([4, 5]);
    expect(new Set(world.proposals().map(({ id }) => id))).toEqual(new Set(both.map(({ id }) => id)));
  });

  test('leaves out the strays of either group, then and later', async () => {
    await world.propose(REQUEST, 5);
    await world.propose(OTHER, 5);
    const strays = (packet: { prompt: string }) => [idOf(packet, REQUEST), idOf(packet, OTHER)];
    await world.find((packet) => [cite(packet, [], { same: ['g1', 'g2'], not: strays(packet) })]);
    expect(await counts()).toEqual([8]);
    await world.say(['Paint the harbour wall']);
    await world.find((packet) => [cite(packet, [], { same: ['k1'], not: ['p2'] })]);
    expect(await counts()).toEqual([7]);
  });

  test("takes the model's title", async () => {
    await world.propose(REQUEST);
    await world.find((packet) => [cite(packet, [], { same: ['g1'], title: 'Rebuild the search' })]);
    expect(world.proposals()).toMatchObject([{ title: 'Rebuild the search' }]);
  });
});
