import { cn } from './cn';

const GLYPHS: Record<string, string> = { Shift: '⇧', Enter: '↵', Escape: 'Esc', ArrowUp: '↑', ArrowDown: '↓' };

function labelOf(chord: string): string {
  return chord
    .split('+')
    .map((key) => GLYPHS[key] ?? (key.length === 1 ? key.toUpperCase() : `${key} `))
    .join('');
}

/** Keys as `useHotkeys` spells them: `a`, `Shift+A`, `g i`. */
export function Kbd({ keys, className }: { keys: string; className?: string }) {
  return (
    <span className={cn('inline-flex gap-1', className)}>
      {keys.split(' ').map((chord) => (
        <kbd
          key={chord}
          className="inline-flex h-4.5 min-w-4.5 items-center justify-center rounded border border-current/20 px-1 font-medium font-sans text-[10.5px] leading-none"
        >
          {labelOf(chord)}
        </kbd>
      ))}
    </span>
  );
}

/** A key shown on its control. Phones have no keys, and screen readers get `aria-keyshortcuts`. */
export function KeyHint({ keys, className }: { keys: string; className?: string }) {
  return (
    <span aria-hidden className={cn('inline-flex max-md:hidden', className)}>
      <Kbd keys={keys} />
    </span>
  );
}
