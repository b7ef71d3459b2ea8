'use client';

import type { ComponentProps, MouseEvent } from 'react';

const DOUBLE_CLICK_MS = 500;
const SAME_SPOT_PX = 4;

let last: Pick<MouseEvent, 'timeStamp' | 'clientX' | 'clientY'> | undefined;

/** For `onClickCapture`. By the second click of a double click, another button may be under the pointer. */
export function dropRepeatedClick(event: MouseEvent): void {
  const { detail, timeStamp, clientX, clientY } = event;
  // A key's click has no count.
  if (detail === 0) return;
  const followsLast =
    last &&
    timeStamp - last.timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(clientX - last.clientX, clientY - last.clientY) <= SAME_SPOT_PX;
  last = { timeStamp, clientX, clientY };
  if (detail === 1 && !followsLast) return;
  event.preventDefault();
  event.stopPropagation();
}

/** A section in which a double click presses one button. */
export function SingleClicks(props: ComponentProps<'section'>) {
  return <section {...props} onClickCapture={dropRepeatedClick} />;
}
