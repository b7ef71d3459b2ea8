/** Programs that people name bare, as in "pnpm, not npm". It is the source of a regular expression. */
export const PROGRAMS =
  'npm|npx|yarn|pnpm|bun|pip3?|poetry|conda|uv|python3?|docker-compose|pytest|jest|vitest|eslint|prettier';
