// The neutral words of a session. An adapter translates its harness's payloads into them, and the reply back.
import type { Machine } from './harness';

/** What a tool call does. Paths are as the agent gave them, so they may be relative. */
export type Action =
  | { type: 'edit'; paths: string[] }
  | { type: 'read'; paths: string[] }
  | { type: 'shell'; command: string; cwd?: string }
  /** The agent puts a question to the owner. */
  | { type: 'question' }
  | { type: 'other'; tool: string; input: Record<string, unknown> };

export type Moment =
  | { type: 'start'; source: 'new' | 'resume' | 'fork' | 'compact' }
  /** `text` is what the owner typed, without what the harness added. It is empty for a notification. */
  | { type: 'prompt'; text: string }
  | { type: 'before-tool'; action: Action }
  /** `failed` is `null` when the harness does not say. */
  | { type: 'after-tool'; action: Action; output: string; failed: boolean | null }
  /** `report` is the child's last message, or `null` if it did not run to its end. */
  | { type: 'child-stop'; report: string | null }
  | { type: 'close' };

/** How a session came to be. A key is left out when the harness does not say. */
export interface Origin {
  forkOf?: string;
  /** Started by a script, with nobody at the keyboard. */
  scripted?: boolean;
  /** The approved plan that it was opened to carry out. No hook need fire for that first message. */
  openingPlan?: string;
}

export interface Caller {
  /** The harness's own name for the event. */
  name: string;
  /** Inside a child, the child's own id. */
  session: string;
  parent?: string;
  cwd: string;
  /** Where the session began, for harnesses whose `cwd` follows the agent's shell. */
  startFolder?: string;
  /** The agent is drawing up a plan for the owner to approve. */
  isPlanning?: boolean;
  /** The plan that the owner approves with this event. Empty if the harness does not give its text. */
  approvedPlan?: string;
  /** May read a transcript, so it is asked only when the answer is needed. */
  origin(): Origin;
}

export type HookEvent = Caller & Moment;

export interface Reply {
  /** Shown to the owner, and kept from the model. */
  notice?: string;
  /** Given to the model. */
  context?: string;
  /** Refuses the tool call, for this reason. */
  denial?: string;
  /** Children for the harness to archive now. */
  archive?: string[];
}

/** The part of an adapter that runs inside hooks. It must load nothing heavy. */
export interface Wire {
  /** `null` for an event that the product has no use for. Throws on a payload that lacks what its event needs. */
  decode(payload: Record<string, unknown>, machine: Machine): HookEvent | null;
  /** The JSON value for stdout, or `null` to print nothing. */
  encode(reply: Reply, event: HookEvent): object | null;
  /** Whether the model can be told something before a tool runs. If not, it is told afterwards. */
  speaksBeforeTool: boolean;
  /** Where children are archived: in the reply to a hook, by the harvest through the connector, or not at all. */
  archives: 'in-session' | 'at-harvest' | null;
  /** The variables that the harness sets in the agent's shell: one that is always there, and those with a session id. */
  shell: { marker: string; session: string[] };
  /** Where its plan mode keeps plans, for a session begun in `folder`. It may read settings. */
  planFolders?(folder: string, machine: Machine): string[];
  /** The name that the harness gives an MCP server when it connects. */
  mcpClient: string;
  /** The session that the harness names in the `_meta` of an MCP call. */
  mcpSession?(meta: Record<string, unknown>): string | undefined;
}
