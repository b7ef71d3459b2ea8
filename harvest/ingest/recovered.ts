// A prompt recovered from a side log counts only where no transcript has it, whichever of the two was read first.
import type { Db } from '@/db/connection';
import { UNNAMED_SESSION } from '@/lib/harness/store';

/** A side log also has what a transcript leaves out on purpose, such as a prompt that was taken back. */
export const COVERAGE_SLACK_MS = 5 * 60_000;
/** A side log and a transcript note the time of one prompt separately. */
const SAME_MOMENT_MS = 2000;
/** Of a prompt that is typed mid-turn, one notes when it was typed and the other when the agent took it up. */
export const RECORDING_DELAY_MS = 5 * 60_000;

const COVERED = `
  DELETE FROM prompts WHERE provenance = 'recovered' AND at <= (
    SELECT transcribed_until + ${COVERAGE_SLACK_MS} FROM sessions WHERE harness = prompts.harness AND id = prompts.session
  )`;

/** Two sessions may get the same words minutes apart, so a delay is allowed only where both may be of one session. */
const TWINS = `
  FROM prompts recovered
  CROSS JOIN prompts twin ON twin.at BETWEEN recovered.at - ${RECORDING_DELAY_MS} AND recovered.at + ${RECORDING_DELAY_MS}
  CROSS JOIN sessions own ON own.harness = recovered.harness AND own.id = recovered.session
  CROSS JOIN sessions other ON other.harness = twin.harness AND other.id = twin.session
  WHERE recovered.provenance = 'recovered' AND twin.provenance IS NOT 'recovered'
    AND twin.harness = recovered.harness AND twin.text = recovered.text AND own.project IS other.project
    AND (abs(twin.at - recovered.at) <= ${SAME_MOMENT_MS} OR twin.provenance = 'copy' OR own.id GLOB '${UNNAMED_SESSION}*')`;

/** With the original transcript gone, a fork's copy yields to the line that names the session where it was typed. */
const COPIED = `DELETE FROM prompts WHERE seq IN (SELECT twin.seq ${TWINS} AND twin.provenance = 'copy')`;
const DOUBLED = `DELETE FROM prompts WHERE seq IN (SELECT recovered.seq ${TWINS}) RETURNING harness, session`;
const EMPTIED = `
  DELETE FROM sessions WHERE harness = :harness AND id = :session AND transcribed_until IS NULL
    AND NOT EXISTS (SELECT 1 FROM prompts WHERE session = :session AND harness = :harness)`;

export function dropDoubles({ $client: client }: Db): void {
  client.exec(COVERED);
  client.exec(COPIED);
  const dropIfEmpty = client.prepare(EMPTIED);
  for (const session of client.prepare(DOUBLED).all()) dropIfEmpty.run(session);
}
