import { isDeepStrictEqual } from 'node:util';
import { closest } from 'fastest-levenshtein';
import type { Draft } from '@/harvest/drafting/pattern';
import type { History } from '@/harvest/kinds/detector';
import { stableId } from '@/lib/base/files/ids';
import { slugify } from '@/lib/base/files/names';
import { remembering } from '@/lib/base/remember';
import { iso } from '@/lib/base/time';
import { identityOf } from '@/lib/core/pantry/identity';
import { MIN_SESSIONS } from '@/lib/signals/kinds/tuning';
import { isEditedByHand } from '@/lib/signals/proposals/hand-edits';
import { type Evidence, onePerSession, type ProposalPlan } from '@/lib/signals/proposals/proposal';
import { ExistingWork } from './existing';
import { isFrozen, type KnownPlan } from './match';
import { ownersText } from './owners-text';
import { isPrivate, publishable, publishableDraft, relativeTo } from './private-text';
import { hasReplacedWords, type Pairs, type Rewording, reword, rewordingsIn } from './rewording';
import { type Candidate, candidateOf, costOf, type Sighting, scopeOf } from './sightings';

/** What has changed, apart from the evidence, since the plans were last written. */
export interface Changes {
  /** Text that was written under other privacy settings is checked again. */
  privacy: boolean;
  /** A plan is drafted again even if its evidence is as it was. */
  drafts: boolean;
  /** The ids of the sessions that have grown. A draft follows from what the agent did in them. */
  sessions: ReadonlySet<string>;
}

/** Finds evidence by its signal. Most often it is where it was, and no index is needed. */
function finderIn(evidence: readonly Evidence[]): (signal: string, place: number) => Evidence | undefined {
  let bySignal: Map<string, Evidence> | undefined;
  return (signal, place) => {
    if (evidence[place]?.signal === signal) return evidence[place];
    bySignal ??= new Map(evidence.map((sighting) => [sighting.signal, sighting]));
    return bySignal.get(signal);
  };
}

const firstSessions = (evidence: readonly Evidence[]) =>
  evidence
    .slice(0, MIN_SESSIONS)
    .map(({ session }) => session)
    .join();

/** Works out what plans should say. It writes no file. */
export class PlanWriter {
  /** The candidates that were drafted from all their evidence, and had nothing to propose. */
  readonly undraftable = new Set<Candidate>();
  private readonly pantry;
  private readonly unbacked: ReadonlySet<string>;
  private readonly takenIds: Set<string>;
  private readonly existing;
  /** A pattern's quotes are much alike. */
  private readonly publishable = remembering((text) => publishable(this.pantry, text));

  constructor(
    history: History,
    plans: readonly KnownPlan[],
    private readonly changed: Changes,
  ) {
    this.pantry = history.pantry;
    this.unbacked = new Set(history.logged.map(({ signal }) => signal));
    this.takenIds = new Set(plans.map(({ plan }) => plan.id));
    this.existing = new ExistingWork(history);
  }

  create(candidate: Candidate): ProposalPlan | null {
    const project = scopeOf(candidate.sightings);
    const draft = this.draft(candidate, project);
    if (!draft) return null;
    const evidence = candidate.sightings.map((sighting) => this.quote(sighting));
    const { kind } = candidate;
    return {
      id: this.newId(candidate),
      kind,
      ...draft,
      cost: costOf(candidate.sightings),
      project,
      created: iso(this.pantry.now()),
      author: identityOf(this.pantry).owner,
      evidence,
    };
  }

  /** The plan with the candidate's evidence. Until the owner rules on it or edits it, its text and scope follow. */
  update(known: KnownPlan, candidate: Candidate): ProposalPlan {
    const cost = costOf(candidate.sightings);
    const hasGrown = candidate.sightings.some(({ session }) => this.changed.sessions.has(session));
    const plan = this.withEvidence(known, candidate, this.changed.drafts || hasGrown);
    return isDeepStrictEqual(known.plan.cost, cost) ? plan : { ...plan, cost };
  }

  private withEvidence(known: KnownPlan, candidate: Candidate, mustRedraft: boolean): ProposalPlan {
    const pairs = this.saidAndWritten(known.plan, candidate);
    const rewordings = rewordingsIn(pairs);
    // In a file without checksums, only the prompts can show that a word was replaced.
    const editedByHand = known.plan.editedByHand ?? (hasReplacedWords(pairs) ? ['quotes'] : []);
    const plan = this.recheck(known.plan.editedByHand ? known.plan : { ...known.plan, editedByHand });
    const writtenFor = finderIn(plan.evidence);
    const sightings = candidate.sightings.map((sighting, place) => {
      const old = writtenFor(sighting.signal, place);
      if (editedByHand.includes('quotes')) return this.quoteAsEdited(sighting, old, rewordings);
      const fresh = old && !this.mayBeOutdated(old, sighting, known) ? old : this.quote(sighting);
      return old && isDeepStrictEqual(fresh, old) ? old : fresh;
    });
    const isAsItWas =
      sightings.length === plan.evidence.length &&
      sightings.every((sighting, place) => sighting === plan.evidence[place]);
    if (isAsItWas && !mustRedraft) return plan;
    if (isFrozen(known) || isEditedByHand(plan)) {
      const inScope = sightings.filter(({ project }) => plan.project === null || project === plan.project);
      return { ...plan, evidence: onePerSession([...inScope, ...plan.evidence]) };
    }

    const lost = plan.evidence.filter(({ signal }) => this.unbacked.has(signal));
    const evidence = onePerSession([...sightings, ...lost]);
    const project = scopeOf(evidence);
    // A ledger line holds less than the prompt did, so it never rewrites a draft that was made from prompts.
    const kept = candidate.sightings.filter(({ signal }) => !known.dropped?.has(signal));
    const hasPrompts = kept.some(({ signal }) => !this.unbacked.has(signal));
    const source = kept.length < candidate.sightings.length ? candidateOf(candidate, kept) : candidate;
    const draft = hasPrompts ? this.draft(source, project) : null;
    // The first sessions decide a pattern's kind, and earlier ones may have been read since.
    const kind = draft && firstSessions(evidence) !== firstSessions(plan.evidence) ? candidate.kind : plan.kind;
    return { ...plan, ...draft, kind, project, evidence };
  }

  /** Quoting again takes another look at the prompt, so it is done only where the result may differ. */
  private mayBeOutdated(old: Evidence, sighting: Sighting, known: KnownPlan): boolean {
    if (old.project !== sighting.project || old.session !== sighting.session) return true;
    // Git's merge of two branches can drop a quote that both had.
    if (old.quote === '' && !isPrivate(this.pantry, sighting.project)) return true;
    if (this.unbacked.has(sighting.signal)) return false;
    if (this.changed.privacy) return true;
    // A group may take in more of a prompt, and an error's line may gain its fix.
    const isAsSaid = sighting.occurrence.quoteInContext
      ? old.quote.includes(sighting.quote)
      : old.quote === sighting.quote;
    return !isAsSaid && !isFrozen(known);
  }

  /** The plan as today's privacy settings allow it. */
  recheck(plan: ProposalPlan): ProposalPlan {
    if (!this.changed.privacy) return plan;
    const { pantry } = this;
    const evidence = plan.evidence.map((sighting) => ({
      ...sighting,
      quote: isPrivate(pantry, sighting.project) ? '' : publishable(pantry, sighting.quote),
    }));
    const losesQuotes = plan.evidence.some(({ project, quote }) => quote !== '' && isPrivate(pantry, project));
    const checked = { ...plan, ...publishableDraft(pantry, plan, { mayQuote: !losesQuotes }), evidence };
    return isEditedByHand(plan) ? { ...checked, ...ownersText(pantry, plan, { mayQuote: !losesQuotes }) } : checked;
  }

  private saidAndWritten({ editedByHand, evidence }: ProposalPlan, { sightings }: Candidate): Pairs {
    if (editedByHand && !editedByHand.includes('quotes')) return [];
    const writtenFor = finderIn(evidence);
    return sightings.flatMap((sighting, place) => {
      const written = this.unbacked.has(sighting.signal) ? undefined : writtenFor(sighting.signal, place)?.quote;
      if (written === undefined) return [];
      // The first release quoted the bare clause, and marked no cut.
      const forms = [this.quote(sighting).quote, this.quote(sighting, sighting.quote).quote];
      return { said: closest(written, forms), written };
    });
  }

  /** An old quote stays as the owner left it, and a new one gets their replacements. */
  private quoteAsEdited(sighting: Sighting, old: Evidence | undefined, rewordings: readonly Rewording[]): Evidence {
    if (old) return old.project === sighting.project ? old : { ...old, project: sighting.project };
    const fresh = this.quote(sighting);
    // The ledger has it and the plan does not, so the owner deleted it.
    const wasDeleted = sighting.isLogged && !this.unbacked.has(sighting.signal);
    return { ...fresh, quote: wasDeleted ? '' : reword(fresh.quote, rewordings) };
  }

  private draft(candidate: Candidate, project: string | null): Draft | null {
    const { sightings, draft } = candidate;
    const quotable = sightings.filter((sighting) => !isPrivate(this.pantry, sighting.project));
    const drafted = draft(quotable.length > 0 ? quotable : sightings, project);
    // A model that wrote a draft had read the owner's skills and rules.
    const isWritten = drafted?.by === 'refine' && !drafted.thin;
    const uncovered = isWritten ? drafted : drafted && this.existing.revise(drafted, project, sightings);
    // A skill that is in use may still need an edit.
    const revised = uncovered ?? (drafted?.isVetted ? drafted : null);
    const isWhole = quotable.length === sightings.length && !sightings.some(({ signal }) => this.unbacked.has(signal));
    if (!revised && isWhole) this.undraftable.add(candidate);
    if (!revised) return null;
    const relative = relativeTo(project, revised);
    // A skill's name is made of its title's words, and would keep the path's.
    if (relative.change.type === 'skill' && relative.title !== revised.title)
      relative.change.name = slugify(relative.title);
    return {
      ...publishableDraft(this.pantry, relative, { mayQuote: quotable.length > 0 }),
      by: revised.by ?? 'harvest',
    };
  }

  private quote(sighting: Sighting, quote = sighting.occurrence.quoteInContext?.() ?? sighting.quote): Evidence {
    const { signal, session, harness, project, at, scripted } = sighting;
    return {
      signal,
      session,
      harness,
      project,
      at: iso(at),
      quote: isPrivate(this.pantry, project) ? '' : this.publishable(relativeTo(project, quote)),
      scripted,
    };
  }

  /** It holds none of the owner's words: a file's name cannot be redacted later. */
  private newId({ kind, sightings }: Candidate): string {
    for (let attempt = 0; ; attempt++) {
      const id = `${kind}-${stableId(sightings[0]?.signal ?? '', attempt).slice(0, 8)}`;
      if (this.takenIds.has(id)) continue;
      this.takenIds.add(id);
      return id;
    }
  }
}
