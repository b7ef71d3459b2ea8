import { cn } from '../ui/cn';
import { DiffLines } from '../ui/diff-view';

/** The draft of an edit to a file. */
const ONLY_A_DIFF = /^(`{3,})diff\n([\s\S]*)\n\1$/;

/** The proposed Markdown as it would be written. Headings stand out, and nothing in it is interpreted. */
export function Draft({ text }: { text: string }) {
  const diff = ONLY_A_DIFF.exec(text.trim())?.[2];
  if (diff) {
    return (
      <div className="overflow-hidden rounded-lg border">
        <DiffLines lines={diff} />
      </div>
    );
  }
  return (
    <div className="flex flex-col gap-2.5 rounded-lg border bg-subtle px-3.5 py-3 font-mono text-xs leading-5">
      {text
        .trim()
        .split('\n\n')
        .map((block, index) => (
          <p
            // biome-ignore lint/suspicious/noArrayIndexKey: a block has no identity but its place.
            key={index}
            dir="auto"
            className={cn(
              'wrap-anywhere whitespace-pre-wrap',
              /^#+ .*$/.test(block) && 'text-accent',
              /^##+ .*$/.test(block) && 'not-last:-mb-2',
            )}
          >
            {block}
          </p>
        ))}
    </div>
  );
}
