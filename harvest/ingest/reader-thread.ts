// The entry of a thread that helps with a large harvest. It is built to dist/reader.js.
import { parentPort, workerData } from 'node:worker_threads';
import { openPantry } from '@/harvest/run/open-pantry';
import type { Pantry } from '@/lib/core/pantry/pantry';
import { type ReadRequest, readSources } from './read';

const { env, config }: Pick<Pantry, 'env' | 'config'> = workerData;
const pantry = { ...openPantry(env), config };
let turn = Promise.resolve();

parentPort?.on('message', (tasks: ReadRequest[]) => {
  // Answers go out in the order of the requests.
  turn = turn.then(async () => parentPort?.postMessage(await readSources(pantry, tasks)));
});
