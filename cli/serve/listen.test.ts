import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { listen } from './listen';

function newServer() {
  const server = createServer();
  onTestFinished(() => void server.close());
  return server;
}

it('listens on the loopback address only', async () => {
  const server = newServer();
  const port = await listen(server, 0, { mayMove: false });
  expect(server.address()).toMatchObject({ address: '127.0.0.1', port });
});

it('moves past a busy port only when it may', async () => {
  const busy = await listen(newServer(), 0, { mayMove: false });
  await expect(listen(newServer(), busy, { mayMove: false })).rejects.toThrow(`Port ${busy} is already in use`);
  expect(await listen(newServer(), busy, { mayMove: true })).toBeGreaterThan(busy);
});
