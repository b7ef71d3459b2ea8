/** OpenCode gives the agent's shell no session id, so the plugin adds this one. */
export const SESSION_VARIABLE = 'PANTRY_SIGNALS_OPENCODE_SESSION';
