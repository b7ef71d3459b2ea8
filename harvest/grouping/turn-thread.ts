// The entry of a thread that helps to analyse a long history. It is built to dist/analyser.js.
import { parentPort, workerData } from 'node:worker_threads';
import { openForReading } from '@/db/connection';
import { turnReader } from './read-turns';
import { type TurnWork, takeSessions } from './turn-cache';
import { encodeTurns } from './turn-codec';

const work: TurnWork = workerData;
const db = openForReading(work.indexFile);
const analyse = turnReader(db);
for (const session of takeSessions(work)) parentPort?.postMessage([session, encodeTurns(analyse(session))]);
db.$client.close();
