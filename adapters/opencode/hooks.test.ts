import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { describeHookContract, recorded } from '@/e2e/support/hook-contract';
import { Workplace } from '@/e2e/support/workplace';

type ById = { path: { id: string } };

/** Loads the installed plugin into a stand-in for OpenCode. */
async function boot(place: Workplace) {
  Object.assign(process.env, place.sandbox.env);
  const payload = (name: string) => recorded(import.meta.dirname, name, place);
  const { permission: headless, ...info } = payload('session.created').event.properties.info;
  const host = { sessions: {} as Record<string, object>, toasts: [] as string[], archived: [] as string[], headless };
  const sessionOf = (id: string) => ({ ...info, id, ...host.sessions[id] });
  const client = {
    session: {
      get: async ({ path: { id } }: ById) => ({ data: sessionOf(id) }),
      list: async () => ({ data: Object.keys(host.sessions).map(sessionOf) }),
      messages: async () => ({
        data: [{ info: { role: 'assistant' }, parts: [{ type: 'text', text: 'Only cart.js.' }] }],
      }),
      update: async ({ path: { id } }: ById) => host.archived.push(id),
    },
    tui: { showToast: async ({ body }: { body: { message: string } }) => host.toasts.push(body.message) },
  };
  // OpenCode takes a .js file for a module, and Node does not.
  const source = fs.readFileSync(path.join(place.sandbox.userHome, '.config/opencode/plugins/pantry-signals.js'));
  const { PantrySignals, ...otherExports } = await import(place.sandbox.write('plugin.mjs', source));
  expect(otherExports).toEqual({});
  const hooks = await PantrySignals({ directory: place.project, client });

  const prompt = async (sessionID: string, text: string) => {
    const { output } = payload('chat.message');
    output.parts[0].text = text;
    await hooks['chat.message']({ sessionID }, output);
    return { context: output.parts.find((part: { synthetic?: boolean }) => part.synthetic)?.text };
  };
  const before = (tool: string, sessionID: string, args: object) => {
    const { input, output } = payload(`tool.execute.before-${tool}`);
    const call = hooks['tool.execute.before']({ ...input, sessionID }, { args: { ...output.args, ...args } });
    return call.then(
      () => ({}),
      (error: Error) => ({ denial: error.message }),
    );
  };
  return { host, hooks, payload, prompt, before };
}

describeHookContract('opencode', async (place) => {
  const { host, hooks, payload, prompt, before } = await boot(place);
  return {
    start: (session) => prompt(session, '').then(({ context }) => ({ context, notice: host.toasts.join('\n') })),
    prompt,
    edit: (session, filePath) => before('write', session, { filePath }),
    childEdit(parentID, filePath) {
      host.sessions.child = { parentID };
      return before('write', 'child', { filePath });
    },
    read: (session, filePath) => before('read', session, { filePath }),
    shell: (session, command) => before('bash', session, { command }),
    async fail(sessionID, output) {
      const result = { output, metadata: { exit: 3 } };
      await hooks['tool.execute.after']({ ...payload('tool.execute.after-bash').input, sessionID }, result);
      return { context: result.output.slice(output.length) || undefined };
    },
    close: () => hooks.dispose(),
  };
});

test('a quoted "run" argument, a fork and an idle child are each understood', async () => {
  const place = new Workplace();
  place.init('--harness', 'opencode');
  const { host, hooks, payload, prompt, before } = await boot(place);
  host.sessions = {
    run: { permission: host.headless },
    source: { title: 'Fix' },
    fork: { title: 'Fix (fork #1)' },
    child: { parentID: 'run' },
  };
  expect((await prompt('run', '"Add coupons"')).context).toContain('do not wait');
  await prompt('run', '"just do it"');
  expect(await before('write', 'run', {})).toEqual({});

  place.setDone('source');
  expect(await before('write', 'fork', {})).toEqual({});

  await hooks.event({ event: { ...payload('session.idle').event, properties: { sessionID: 'child' } } });
  expect(host.archived).toEqual(['child']);
});
