/** Each command lives in `commands/<name>.ts`, and is loaded only when it runs. */
export const COMMAND_GROUPS: Record<string, Record<string, string>> = {
  Review: {
    serve: 'Open the dashboard, and keep harvesting (the default)',
    open: 'Open the running dashboard, logged in',
    harvest: 'Read what is new in your transcripts',
    refine: 'Have your own agent read your sessions and write the drafts',
    proposals: 'List proposals, best first',
    show: "Print a proposal's cost, evidence and draft",
    verdict: 'Accept or reject a proposal, or undo that',
    apply: "Preview a proposal's skill, rule or step, and write it",
    prompt: 'Print a ready-to-paste prompt for a proposal',
    status: 'Print the one-line count',
    digest: 'Print what is new',
  },
  Record: {
    sessions: 'List the sessions read, and what was typed in them',
    outcomes: 'Print the outcome log',
    scores: 'Show precision and fire rate per kind',
    tune: 'Show the tuning advice, or apply it',
    forget: 'Remove what was stored about a project or session',
  },
  'In a project': {
    init: 'Connect this project to your harnesses',
    uninstall: 'Disconnect this project, and keep its record',
    doctor: 'Check the hooks and their wiring',
    mcp: 'Serve the MCP tools on stdio',
    signal: 'Log a signal',
    task: 'Write down a definition of done, and prove it',
    lessons: "List and keep the project's triggered lessons",
    tidy: 'Remove merged worktrees, merged branches and caches',
  },
  'Do it for me': {
    backlog: 'List what is waiting to be done, or add to it',
    run: 'Have your own agent work a proposal or backlog item, checked',
    runs: 'List runs, and stop, land or discard one',
    beat: 'Hand out the next ready item, unattended',
  },
};
