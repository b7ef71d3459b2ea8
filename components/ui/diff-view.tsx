import { FileText } from 'lucide-react';
import { cn } from './cn';
import { ScrollArea } from './scroll-area';

const LINE_STYLES: Record<string, string> = {
  '+': 'bg-good-soft text-good',
  '-': 'bg-bad-soft text-bad',
  '@': 'text-muted',
};

export function DiffLines({ lines }: { lines: string }) {
  return (
    <pre className="font-mono text-xs leading-5">
      {lines.split('\n').map((line, index) => (
        <span
          // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place.
          key={index}
          className={cn('wrap-anywhere block whitespace-pre-wrap pr-3 pl-6 -indent-3', LINE_STYLES[line.charAt(0)])}
        >
          {line}
          {'\n'}
        </span>
      ))}
    </pre>
  );
}

/** One file's unified diff, from its first hunk on. */
export function DiffView({ file, diff }: { file: string; diff: string }) {
  const hunks = diff.slice(Math.max(0, diff.search(/^@@/m))).replace(/\n$/, '');
  return (
    <div className="shrink-0 overflow-hidden rounded-lg border">
      <p className="wrap-anywhere flex items-center gap-2 border-b bg-subtle px-3 py-2 font-mono text-xs">
        <FileText className="size-3.5 text-faint" />
        {file}
      </p>
      <ScrollArea label={`Changes to ${file}`} className="-outline-offset-2">
        <DiffLines lines={hunks} />
      </ScrollArea>
    </div>
  );
}
