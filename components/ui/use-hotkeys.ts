import { useEffect, useEffectEvent } from 'react';

const LEADER = 'g';
const LEADER_WAIT_MS = 1500;
const TAKES_KEYS =
  'input:not([type=checkbox],[type=radio]), textarea, select, [role=dialog], [role=alertdialog], [role=menu]';
/** Holding any other key must not decide one proposal after another. */
const MAY_REPEAT = ['j', 'k'];

const names = new WeakMap<KeyboardEvent, string>();
let leaderAt = Number.NEGATIVE_INFINITY;

/** Worked out once for each event, so that every listener agrees on whether it ends a `g` chord. */
function nameOf(event: KeyboardEvent): string {
  const known = names.get(event);
  if (known !== undefined) return known;
  const isLetter = /^[a-z]$/i.test(event.key);
  const letter = event.shiftKey ? `Shift+${event.key.toUpperCase()}` : event.key.toLowerCase();
  const key = isLetter ? letter : event.key;
  const name = event.timeStamp - leaderAt < LEADER_WAIT_MS ? `${LEADER} ${key}` : key;
  leaderAt = name === LEADER ? event.timeStamp : Number.NEGATIVE_INFINITY;
  names.set(event, name);
  return name;
}

/** Binds keys such as `a`, `Shift+A`, `?` and `g i`. They rest while the owner types, or a dialog or menu is open. */
export function useHotkeys(bindings: Record<string, (() => void) | undefined>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    if (document.querySelector('[role=dialog]')) return;
    const name = nameOf(event);
    const action = bindings[name];
    if (!action || (event.repeat && !MAY_REPEAT.includes(name))) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
}
