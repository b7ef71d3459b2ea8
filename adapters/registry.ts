// One line for each harness.
export { claudeCode } from './claude-code';
export { codex } from './codex';
export { dsh } from './dsh';
export { geminiCli } from './gemini-cli';
export { opencode } from './opencode';
