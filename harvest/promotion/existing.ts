import { eq } from 'drizzle-orm';
import { events } from '@/db/schema';
import type { Draft } from '@/harvest/drafting/pattern';
import type { History } from '@/harvest/kinds/detector';
import { coverage, type Features, featuresOf, SAME_REQUEST } from '@/harvest/text/similarity';
import { unique } from '@/lib/base/collections';
import { shareHeld, stemsOf } from '@/lib/base/wording/stems';
import { listRules } from '@/lib/core/rules/in-force';
import { listSkills } from '@/lib/core/skills/catalog';
import type { ChangeOf } from '@/lib/signals/proposals/change';
import { portablePath } from '@/lib/signals/proposals/targets';

const NEGATION = /\b(not|never|no|avoid|instead)\b|n['’]t\b/i;
/** A longer line is a paragraph, which holds a short rule's words by chance. */
const MAX_RULE_WORDS = 30;

interface Meaning {
  features: Features;
  stems: Set<string>;
  forbids: boolean;
}

type Existing = Pick<ChangeOf<'use-existing'>, 'what' | 'name'> &
  Meaning & { file: string; isManual?: boolean; body?: string };

const meaningOf = (text: string): Meaning => ({
  features: featuresOf(text),
  stems: stemsOf(text),
  forbids: NEGATION.test(text),
});

/** A description's first sentence says what the skill is for, and any other may say when to use it. The rest is what it does on the way. */
const purposeIn = (description: string) =>
  description
    .split(/(?<=\.)\s+/)
    .filter((sentence, at) => at === 0 || /\bwhen\b|["“]/i.test(sentence))
    .join(' ');

/** A plugin or a subfolder goes before the name, and not every harness records it. */
const lastPart = (name: string) => name.split(/[:/]/).at(-1);

/** A description is seldom worded as a request, so holding all of the request's words also counts. */
function fit(wanted: Meaning, existing: Existing): number {
  const agrees =
    existing.what !== 'rule' || (wanted.forbids === existing.forbids && existing.stems.size <= MAX_RULE_WORDS);
  const hasEveryWord = agrees && wanted.stems.size > 1 && shareHeld(wanted.stems, existing.stems) === 1;
  return Math.max(coverage(wanted.features, existing.features), hasEveryWord ? SAME_REQUEST : 0);
}

/** Whether a skill's body runs most of these commands, each known by its words up to the first argument. */
function runsMostOf({ body = '' }: Existing, commands: readonly string[]): boolean {
  const heads = commands.map((command) => command.replace(/ [-"'<].*/s, '')).filter((head) => !head.startsWith('git '));
  return heads.filter((head) => body.includes(head)).length > Math.max(1, heads.length / 2);
}

/** A line that opens with what "update the docs before you finish" asks for, as a checklist would: "Docs updated". */
function lineAsking(title: string, rules: readonly Existing[]): Existing | undefined {
  const [, order] = /^(.*) before you finish$/.exec(title) ?? [];
  if (!order) return undefined;
  const wanted = [...stemsOf(order)];
  return rules.find(({ stems, forbids }) => {
    const opening = [...stems].slice(0, wanted.length + 1);
    const isSaid = (stem: string) =>
      opening.some((word) => word === stem || (word.length > 2 && stem.startsWith(word)));
    return !forbids && wanted.length > 1 && wanted.every(isSaid);
  });
}

/** Keeps the harvest from proposing what the owner already has. */
export class ExistingWork {
  private readonly catalogs = new Map<string, Existing[]>();

  constructor(private readonly history: History) {}

  /**
   * The draft as it is if nothing covers it, or one that fixes the trigger of what does. `null` if these sessions
   * already use that skill: asking for it in words is no habit to end.
   */
  revise(draft: Draft, project: string | null, sessions: readonly { session: string }[]): Draft | null {
    const { change } = draft;
    if (change.type === 'permission') {
      const rule = { type: 'rule' as const, file: 'rules' as const, text: change.text, citations: [] };
      const written = this.revise({ ...draft, change: rule }, project, sessions);
      // A rule that stands and is still restated needs the check alone.
      return written?.change.type === 'use-existing' ? { ...written, change: { ...change, text: '' } } : draft;
    }
    if (change.type !== 'skill' && change.type !== 'rule') return draft;
    const candidates = unique([project, null]).flatMap((scope) => this.catalog(change.type, scope));
    if (candidates.length === 0) return draft;
    const wanted = meaningOf(change.type === 'skill' ? draft.title : change.text);
    // Some description or other holds any two words.
    const isNamed = ({ name }: Existing) => shareHeld(stemsOf(name), wanted.stems) > 0;
    const likely = candidates.filter(
      (each) =>
        each.what === 'rule' ||
        wanted.stems.size > 2 ||
        isNamed(each) ||
        coverage(wanted.features, each.features) >= SAME_REQUEST,
    );
    const scored = likely.map((existing) => ({ existing, score: fit(wanted, existing) }));
    const same = scored.filter(({ score }) => score >= SAME_REQUEST).sort((a, b) => b.score - a.score)[0]?.existing;
    const best =
      same ??
      (change.type === 'skill'
        ? candidates.find((each) => isNamed(each) && runsMostOf(each, change.commands))
        : lineAsking(draft.title, candidates));
    if (!best) return draft;

    const { what, name, file } = best;
    const isUsedIn = (some: typeof sessions) => this.usesOf(name, some) * 2 > some.length;
    // The skill may be newer than the first of these sessions.
    if (what !== 'rule' && (isUsedIn(sessions) || isUsedIn(sessions.slice(-3)))) return null;
    const place = portablePath(this.history.pantry, project, file);
    return {
      ...draft,
      thin: what === 'rule' ? draft.thin || !same : !isNamed(best) || best.isManual,
      why: `You have this, and it is not being used: ${place}. ${draft.why}`,
      change: {
        type: 'use-existing',
        what,
        name,
        path: place,
        phrasings: change.type === 'skill' ? change.phrasings : change.citations,
      },
    };
  }

  private usesOf(skill: string, sessions: readonly { session: string }[]): number {
    const uses = this.history.db
      .select({ session: events.session, subject: events.subject })
      .from(events)
      .where(eq(events.type, 'skill'))
      .all();
    const usedIn = new Set(
      uses.filter(({ subject }) => lastPart(subject) === lastPart(skill)).map(({ session }) => session),
    );
    return sessions.filter(({ session }) => usedIn.has(session)).length;
  }

  private catalog(type: 'skill' | 'rule', scope: string | null): Existing[] {
    const key = `${type} ${scope}`;
    const known = this.catalogs.get(key) ?? (type === 'skill' ? this.skillsIn(scope) : this.rulesIn(scope));
    this.catalogs.set(key, known);
    return known;
  }

  private skillsIn(scope: string | null): Existing[] {
    const { pantry } = this.history;
    return listSkills(pantry, scope).map(({ what, name, description, file, text }) => ({
      // No description makes an agent pick a skill that only the owner may call.
      isManual: pantry.harnesses.some(({ manualSkill }) => manualSkill && text.includes(manualSkill)),
      what,
      name,
      file,
      body: text,
      ...meaningOf(`${name.replace(/[-_:]/g, ' ')}\n${purposeIn(description)}`),
    }));
  }

  private rulesIn(scope: string | null): Existing[] {
    return listRules(this.history.pantry, scope).map(({ file, text }) => ({
      what: 'rule',
      name: text,
      file,
      ...meaningOf(text),
    }));
  }
}
