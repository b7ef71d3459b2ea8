import prettyBytes from 'pretty-bytes';
import type { ReactNode } from 'react';
import type { TidyCommand } from '@/lib/tidy/commands';
import type { Item } from '@/lib/tidy/item';
import type { Choice, TidyReport } from '@/lib/tidy/report';
import { Button } from '../ui/button';
import { Code } from '../ui/code';
import { formatCount } from '../ui/format';
import { Choices, type Option } from './choices';
import { SizeBar } from './size-bar';
import { TYPE_NAMES } from './type-names';
import { useTicks } from './use-ticks';

interface QuestionProps {
  run: string;
  report: TidyReport;
  initiallyTicked: string[];
  onAnswer(choice: Choice): void;
  isPending: boolean;
  /** The way out, shown beside the answer. */
  children: ReactNode;
}

function commandOption({ id, step, shown, approved }: TidyCommand): Option {
  const approval = approved ? 'Approved on this machine.' : 'Ticking it approves this exact text on this machine.';
  return {
    id,
    name: <Code className="whitespace-pre-wrap">{shown}</Code>,
    reason: `${step ?? 'Regenerate'}. ${approval}`,
  };
}

/** A branch can only go after its worktree: ticking the one ticks the other, and unticking works the other way. */
function withLinked(items: Item[], ids: string[], isTicked: boolean): string[] {
  const linked = items.flatMap(({ id, needs }) => {
    if (needs === undefined) return [];
    const [cause, effect] = isTicked ? [id, needs] : [needs, id];
    return ids.includes(cause) ? [effect] : [];
  });
  return [...ids, ...linked];
}

function answerLabel(items: Item[], commands: TidyCommand[]): string {
  const bytes = items.reduce((sum, item) => sum + item.bytes, 0);
  const deletion = `Delete ${formatCount(items.length, 'item')}${bytes > 0 ? ` (${prettyBytes(bytes)})` : ''}`;
  if (commands.length === 0) return deletion;
  const count = formatCount(commands.length, 'command');
  return items.length === 0 ? `Run ${count}` : `${deletion}, run ${count}`;
}

/** The one question of a run. */
export function Question({ run, report, initiallyTicked, onAnswer, isPending, children }: QuestionProps) {
  const [ticked, setTicked] = useTicks(run, initiallyTicked);
  const { items } = report;
  // An approved regenerate command has run already.
  const commands = report.commands.filter(({ step, approved }) => step !== null || !approved);
  const largest = Math.max(0, ...items.map(({ bytes }) => bytes));
  const chosenItems = items.filter(({ id }) => ticked.has(id));
  const chosenCommands = commands.filter(({ id }) => ticked.has(id));
  const ids = [...chosenCommands, ...chosenItems].map(({ id }) => id);
  const approve = chosenCommands.filter(({ approved }) => !approved).map(({ id }) => id);

  function onTick(changed: string[], isTicked: boolean) {
    const affected = withLinked(items, changed, isTicked);
    setTicked(isTicked ? [...ticked, ...affected] : [...ticked].filter((id) => !affected.includes(id)));
  }

  return (
    <>
      {items.length === 0 && <p className="font-medium">Nothing can go: no merged worktree or branch, and no cache.</p>}
      {Object.entries(TYPE_NAMES).map(([type, { many, hasSize }]) => {
        const options = items
          .filter((item) => item.type === type)
          .map(({ id, name, reason, bytes }) => {
            const trailing = hasSize && <SizeBar bytes={bytes} largest={largest} className="w-52 max-sm:grow" />;
            return { id, name, reason, trailing };
          });
        return <Choices key={type} title={many} options={options} ticked={ticked} onTick={onTick} />;
      })}
      <Choices title="Commands" options={commands.map(commandOption)} ticked={ticked} onTick={onTick} oneByOne />
      <div className="flex flex-wrap gap-2">
        {items.length + commands.length > 0 && (
          <Button variant="primary" disabled={isPending || ids.length === 0} onClick={() => onAnswer({ ids, approve })}>
            {answerLabel(chosenItems, chosenCommands)}
          </Button>
        )}
        {children}
      </div>
    </>
  );
}
