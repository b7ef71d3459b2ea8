// A merge changes no plan file, so that an undo parts the two exactly. They are joined whenever they are read.
import { unique, uniqueBy } from '@/lib/base/collections';
import { type Change, type ChangeOf, namesItsFile } from './change';
import { totalCost } from './cost';
import { oldestFirst, type ProposalPlan } from './proposal';

const union = (...lists: (readonly string[])[]) => uniqueBy(lists.flat(), (text) => text.toLowerCase());

/** What a plan asks of an agent, as sentences. */
function stepsIn({ title, change }: Pick<ProposalPlan, 'title' | 'change'>): string[] {
  if (change.type === 'skill' && change.steps.length > 0) return change.steps;
  return ['text' in change && change.text !== '' ? change.text : title];
}

function joinedSkill(title: string, skill: ChangeOf<'skill'>, other: ProposalPlan): Change {
  const ours = stepsIn({ title, change: skill });
  const theirs = other.change.type === 'skill' ? other.change : undefined;
  const steps = union(ours, stepsIn(other));
  const placed = ({ commands, commandsAfter, steps: own }: ChangeOf<'skill'>, first: number, last: number) =>
    commands.map((command, at) => ({
      command,
      after: own.length === 0 ? last : Math.min(last, first + (commandsAfter?.[at] ?? Infinity)),
    }));
  const added = theirs ? placed(theirs, ours.length, steps.length) : [];
  const commands = [...placed(skill, 0, ours.length), ...added.filter((one) => !skill.commands.includes(one.command))];
  return {
    ...skill,
    steps,
    commands: commands.map(({ command }) => command),
    commandsAfter: commands.map(({ after }) => after),
    phrasings: union(skill.phrasings, theirs?.phrasings ?? []),
    arguments: union(skill.arguments, theirs?.arguments ?? []),
    pitfalls: union(skill.pitfalls ?? [], theirs?.pitfalls ?? []),
  };
}

function joinedChange({ title, change }: ProposalPlan, other: ProposalPlan): Change {
  const theirs = other.change;
  const joinedText = (text: string) =>
    union([text], stepsIn(other)).reduce((all, more) => `${all}${/[.!?。]$/.test(all) ? '' : '.'} ${more}`);
  switch (change.type) {
    case 'skill':
      return joinedSkill(title, change, other);
    case 'rule': {
      const citations = union(change.citations, theirs.type === 'rule' ? theirs.citations : []);
      return { ...change, text: joinedText(change.text), citations };
    }
    case 'lesson': {
      const both = (key: keyof typeof change.triggers) =>
        unique([...change.triggers[key], ...(theirs.type === 'lesson' ? theirs.triggers[key] : [])]);
      const triggers = {
        errors: both('errors'),
        files: both('files'),
        commands: both('commands'),
        topics: both('topics'),
      };
      return { ...change, text: joinedText(change.text), triggers };
    }
    case 'hook':
      return { ...change, text: joinedText(change.text) };
    case 'use-existing':
      return { ...change, phrasings: union(change.phrasings, 'phrasings' in theirs ? theirs.phrasings : []) };
    case 'note':
      return { ...change, outline: union(change.outline, theirs.type === 'note' ? theirs.outline : stepsIn(other)) };
    case 'tidy-step':
    case 'permission':
      // Commands to run must never become commands to refuse, nor the other way round.
      return theirs.type === change.type
        ? { ...change, commands: unique([...change.commands, ...theirs.commands]) }
        : change;
    case 'edit':
      return change;
  }
}

/** The plan with another's quotes, cost and steps. */
export function withMerged<Plan extends ProposalPlan>(plan: Plan, other: ProposalPlan): Plan {
  const project = other.project === plan.project || namesItsFile(plan.change) ? plan.project : null;
  const cost = totalCost([plan.cost, other.cost]);
  const evidence = oldestFirst(uniqueBy([...plan.evidence, ...other.evidence], ({ signal }) => signal));
  const unverified = unique([plan, other].flatMap((one) => one.unverified ?? []));
  return {
    ...plan,
    project,
    cost,
    evidence,
    change: joinedChange(plan, other),
    thin: plan.thin && other.thin,
    ...(unverified.length > 0 && { unverified }),
  };
}
