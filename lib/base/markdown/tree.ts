// Reads Markdown as CommonMark does. Too large for a hook, which has `split.ts`.
import { fromMarkdown } from 'mdast-util-from-markdown';

type Root = ReturnType<typeof fromMarkdown>;
export type MarkdownNode = Root | Root['children'][number];

function flatten(node: MarkdownNode): MarkdownNode[] {
  return 'children' in node ? [node, ...node.children.flatMap(flatten)] : [node];
}

/** Every node at any depth, in the order of the text. Split off the front matter first. */
export function markdownNodes(body: string): MarkdownNode[] {
  return flatten(fromMarkdown(body));
}

/** What each block of code holds, fenced or indented. */
export function codeBlocksIn(body: string): string[] {
  return markdownNodes(body).flatMap((node) => (node.type === 'code' ? node.value : []));
}
