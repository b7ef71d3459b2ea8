import { Fragment } from 'react';
import { Code } from '../ui/code';

/** A lesson's Markdown as plain text, with only its inline code set apart. */
export function Prose({ children }: { children: string }) {
  return children.split(/(`[^`\n]+`)/).map((part, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text never change places
    <Fragment key={index}>{index % 2 === 1 ? <Code>{part.slice(1, -1)}</Code> : part}</Fragment>
  ));
}
