// The entry of a thread that helps to analyse a long history. It is built to dist/analyst.mjs.
import { parentPort, workerData } from 'node:worker_threads';
import { openForReading } from '@/db/connection';
import { loadAnalyser } from './analyse';
import { takeSessions, type Work } from './analysts';

const db = openForReading(workerData);
const analyse = await loadAnalyser(db);

parentPort?.on('message', (work: Work | null) => {
  if (work) for (const session of takeSessions(work)) parentPort?.postMessage(analyse(session));
  else {
    db.$client.close();
    parentPort?.close();
  }
});
